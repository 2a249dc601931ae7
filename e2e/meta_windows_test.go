package e2e

import "os"

// On Windows the open handle is the lock.
var metaLocks = map[string]func(*os.File) error{"handle": func(*os.File) error { return nil }}
