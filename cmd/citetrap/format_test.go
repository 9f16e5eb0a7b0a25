package main

import (
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/testscript"

	"citetrap/internal/test/testenv"
)

func init() { scriptCommands["stored"] = stored }

// stored copies the folders that an earlier citetrap wrote into the script's folder: "stored format1".
func stored(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.CopyFS(ts.MkAbs("."), os.DirFS(filepath.Join(testenv.Root(), "cmd", "citetrap", "testdata", args[0]))))
}
