//go:build unix

package proc

import "io"

// awaitWatchdog holds a script back until its process is watched. If cc4u is killed first, the input ends with no line.
const awaitWatchdog = "read -r _ || exit; exec </dev/null; "

// Start is Command and Start, with no instant at which a kill of cc4u would leave the script running.
func (s Shell) Start(script, dir string, env []string, out io.Writer) (*Tree, error) {
	if s.PowerShell {
		return Start(s.Command(script, dir, env), out)
	}
	cmd := s.Command(awaitWatchdog+script, dir, env)
	gate, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	defer gate.Close()
	tree, err := Start(cmd, out)
	_, _ = io.WriteString(gate, "\n") // fails only if there is no shell, or no more
	return tree, err
}

// InUTF8 has nothing to convert: only Windows has code pages.
func InUTF8(printed []byte) []byte { return printed }
