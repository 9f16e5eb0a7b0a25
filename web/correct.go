package web

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"os"

	"github.com/labstack/echo/v4"

	"citetrap/leaderboard"
	"citetrap/score/correction"
)

// corrections reads the file as it is now, since the command line and Git write it too.
func (s *shelf) corrections() (*correction.Set, error) {
	return correction.ReadIfThere(s.correctionsPath)
}

// correctionsStamp changes whenever that file does.
func (s *shelf) correctionsStamp() string {
	content, _ := os.ReadFile(s.correctionsPath) // corrections reports what is wrong with it
	return fmt.Sprintf(" %x", sha256.Sum256(content))
}

func (v *Viewer) correct(c echo.Context) (any, error) {
	if v.shelf.correctionsPath == "" {
		return nil, withStatus(http.StatusConflict, errors.New("no file takes corrections; start the viewer again with --corrections FILE"))
	}
	var overruling leaderboard.Overruling
	if err := readJSON(c, &overruling); err != nil {
		return nil, err
	}
	j, err := v.oneRun(c)
	if err != nil {
		return nil, err
	}
	trace, err := leaderboard.Correct(v.shelf.correctionsPath, j.Runs[0], j.Judge, overruling)
	if err == nil {
		trace.Run = j.Name
	}
	return trace, err
}
