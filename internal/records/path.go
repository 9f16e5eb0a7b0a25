package records

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// longestDottedKey, in bytes, bounds how deep one key can nest.
const longestDottedKey = 500

// Nested returns the value with its dotted keys taken apart, as tracers and data frames flatten them:
// "docs.1.id" becomes the id of the second item in the list "docs".
func (v Value) Nested() Value {
	items, groups := make([]Value, 0, len(v.Items)), map[string]int{}
	for _, item := range v.Items {
		head, rest, dotted := strings.Cut(item.Key, ".")
		if !dotted || len(item.Key) > longestDottedKey {
			items = append(items, item)
			continue
		}
		if _, begun := groups[head]; !begun {
			groups[head], items = len(items), append(items, Value{Kind: '{', Key: head})
		}
		item.Key = rest
		items[groups[head]].Items = append(items[groups[head]].Items, item)
	}
	for i, item := range items {
		if item.Items != nil {
			items[i] = item.Nested()
		}
	}
	v.Items = items
	named := func(item Value) bool { return strings.Trim(item.Key, "0123456789") != "" }
	if v.Kind == '{' && len(groups) > 0 && !slices.ContainsFunc(items, named) {
		v.Kind = '['
		slices.SortFunc(items, func(a, b Value) int { return cmp.Or(len(a.Key)-len(b.Key), strings.Compare(a.Key, b.Key)) })
	}
	return v
}

// At follows a path that a user gave, also into a text that spells a list or an object.
// A number is a place in a list, from 0 or, if negative, from the end. A key is looked up in each item of a list.
func (v Value) At(path string) Value {
	if path == "" {
		return v
	}
	v = v.Unpacked()
	key, rest, _ := strings.Cut(path, ".")
	place, err := strconv.Atoi(key)
	if place < 0 {
		place += len(v.Items)
	}
	switch {
	case v.Kind == '[' && err != nil:
		each := Value{Kind: '['}
		for _, item := range v.Items {
			each.Items = append(each.Items, item.At(path).List()...)
		}
		return each
	case v.Kind == '[' && place >= 0 && place < len(v.Items):
		return v.Items[place].At(rest)
	case v.Has(key):
		return v.member(key).At(rest)
	case v.Nested().Has(key):
		return v.Nested().At(path)
	default:
		return Value{}
	}
}

// Paths returns the path of each value inside v, taking the first item of a list for all.
func (v Value) Paths() (paths []string) {
	if v.Kind == '[' && len(v.Items) > 0 {
		v = Value{}.With("0", v.Items[0])
	}
	for _, item := range v.Items {
		if item.Items == nil {
			paths = append(paths, item.Key)
		}
		for _, path := range item.Paths() {
			paths = append(paths, item.Key+"."+path)
		}
	}
	return paths
}
