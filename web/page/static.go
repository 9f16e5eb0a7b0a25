package page

import "io"

// Embed writes a view where the script of a OneFile site finds it when the address names the run.
func Embed(w io.Writer, view *Run) error { return views().ExecuteTemplate(w, "embedded-run", view) }
