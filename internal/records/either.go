package records

import (
	"bufio"
	"bytes"
	"io"
	"path/filepath"
	"strings"
)

// EachValue calls visit for every record of a file that is JSON, JSON Lines or CSV.
func EachValue(path string, file io.Reader, columns Columns, visit func(Place, Value) error) error {
	buffered := bufio.NewReader(file)
	head, _ := buffered.Peek(512) // a reader's error comes again
	start, _ := io.ReadAll(Text(bytes.NewReader(head)))
	start = bytes.TrimSpace(start)
	extension := strings.ToLower(filepath.Ext(path))
	if len(start) == 0 || strings.HasPrefix(extension, ".json") || extension != ".csv" && (start[0] == '{' || start[0] == '[') {
		return EachIn(path, buffered, visit)
	}
	return eachRow(path, buffered, columns, visit)
}
