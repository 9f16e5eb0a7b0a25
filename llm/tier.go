package llm

import "cmp"

// tier is how a call was served. Each part may change its price, and an account's settings may choose one that no request names.
type tier struct{ service, speed, region string }

// usualMultipliers stand in where the price table has none for a model. They are the commonest in it, less the discounts.
var usualMultipliers = map[string]float64{"priority": 2, "ultrafast": 6, "fast": 2, "us": 1.1}

// askedTier is what the configured body asks for.
func (e Endpoint) askedTier() (t tier) {
	t.service, _ = e.Body["service_tier"].(string)
	t.speed, _ = e.Body["speed"].(string)
	t.region, _ = e.Body["inference_geo"].(string)
	return t
}

// multiplier returns what a tier multiplies the client's price by.
func (c *Client) multiplier(t tier) float64 {
	listed, asked := c.endpoint.terms, c.endpoint.askedTier()
	of := func(served, asked string) float64 {
		// The user's own price is for the tier that the user asks for.
		if c.options.Price != listed.Price && asked != "" && asked != "auto" {
			return 1
		}
		return cmp.Or(listed.Multipliers[served], usualMultipliers[served], 1)
	}
	return of(t.service, asked.service) * of(t.speed, asked.speed) * of(t.region, asked.region)
}

// worstMultiplier is the highest that a reply has shown. Before the first, it allows for an account that is set to a dearer tier.
func (c *Client) worstMultiplier(api API) float64 {
	c.mu.Lock()
	defer c.mu.Unlock()
	asked := c.endpoint.askedTier()
	switch {
	case c.highestMultiplier > 0:
		return max(c.highestMultiplier, c.multiplier(asked))
	case api == MessagesAPI:
		return c.multiplier(tier{speed: asked.speed, region: "us"})
	}
	return max(c.multiplier(asked), c.multiplier(tier{service: "priority"}))
}

func (c *Client) noteTier(t tier) {
	c.mu.Lock()
	defer c.mu.Unlock()
	// A discount may end at any call.
	c.highestMultiplier = max(c.highestMultiplier, c.multiplier(t), 1)
}
