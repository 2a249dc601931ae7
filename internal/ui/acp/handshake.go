package acp

import (
	"bufio"
	"context"
	"crypto/subtle"
	"encoding/json"
	"errors"
	"io"
	"net"
	"os"
	"time"

	"cc4u/internal/atomicfile"
)

const (
	addressFormat = 1
	maxHelloBytes = 1024
	helloWithin   = 5 * time.Second
	welcome       = `{"ok":true}` + "\n"
)

var loopback = net.IPv4(127, 0, 0, 1)

// address is the file that tells a client how to connect. Being able to read it is what admits one.
type address struct {
	Format int    `json:"format"`
	Port   int    `json:"port"`
	Token  string `json:"token"`
	PID    int    `json:"pid"`
}

// hello is a client's first line. A browser's is a request line, so no web page gets further.
type hello struct {
	Token  string `json:"token"`
	Editor int    `json:"editor,omitempty"` // a process for which the server must stay
}

func writeAddress(file string, a address) error {
	a.Format = addressFormat
	data, err := json.Marshal(a)
	if err != nil {
		return err
	}
	return atomicfile.Write(file, data, 0o600)
}

// greet is the server's side. It returns what follows the hello, and tells a stranger nothing.
func greet(conn net.Conn, token string, admit func(editor int) bool) (in io.Reader, ok bool) {
	reader := bufio.NewReaderSize(conn, maxHelloBytes)
	_ = conn.SetDeadline(time.Now().Add(helloWithin)) // fails only where reading does
	line, err := reader.ReadSlice('\n')
	var h hello
	if err != nil || json.Unmarshal(line, &h) != nil || subtle.ConstantTimeCompare([]byte(h.Token), []byte(token)) != 1 || !admit(h.Editor) {
		return nil, false
	}
	_, err = io.WriteString(conn, welcome)
	return reader, errors.Join(err, conn.SetDeadline(time.Time{})) == nil
}

// join has the server that the file names stay for an Editor.
func join(ctx context.Context, file string, editor int) error {
	var a address
	data, err := os.ReadFile(file)
	if err == nil {
		err = json.Unmarshal(data, &a)
	}
	if err != nil {
		return err
	}
	conn, err := new(net.Dialer).DialContext(ctx, "tcp4", (&net.TCPAddr{IP: loopback, Port: a.Port}).String())
	if err != nil {
		return err
	}
	defer conn.Close()
	_ = conn.SetDeadline(time.Now().Add(helloWithin))
	if err := json.NewEncoder(conn).Encode(hello{a.Token, editor}); err != nil {
		return err
	}
	if line, _ := bufio.NewReader(conn).ReadString('\n'); line != welcome {
		return errors.New("the token was refused")
	}
	return nil
}
