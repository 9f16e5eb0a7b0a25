//go:build unix

package skill

import (
	"os"
	"os/exec"
	"syscall"
)

// runAsGroup runs a command and leaves none of its children running.
func runAsGroup(cmd *exec.Cmd) error {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	if err := cmd.Start(); err != nil {
		return err
	}
	err := cmd.Wait()
	// This fails when no child is left, which is the usual case.
	_ = cmd.Cancel()
	return err
}

// writeScript keeps other goroutines from forking meanwhile: a child that held
// the file open for writing would make it "busy" when it is run.
func writeScript(path, script string) error {
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	return os.WriteFile(path, []byte(script), 0o755)
}
