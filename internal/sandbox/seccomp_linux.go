package sandbox

import (
	"encoding/binary"
	"runtime"
	"slices"

	"golang.org/x/sys/unix"
)

// auditArch is 0 on a processor for which there is no filter.
var auditArch = map[string]uint32{"amd64": unix.AUDIT_ARCH_X86_64, "arm64": unix.AUDIT_ARCH_AARCH64}[runtime.GOARCH]

// Offsets in the kernel's seccomp_data. Both processors are little-endian, so an argument starts with its low half.
const (
	atNumber = 0
	atArch   = 4
	atFirst  = 16
	atSecond = 24
)

const (
	x32Calls   = 0x40000000 // and above: the same calls under other numbers
	socketKind = 0xf        // a socket's type without its flags
)

type filter = []unix.SockFilter

// seccompFilter closes what mounts and namespaces leave open.
func seccompFilter() []byte {
	allow, refuse, unknown := give(unix.SECCOMP_RET_ALLOW), fail(unix.EPERM), fail(unix.ENOSYS)
	// In a user namespace of its own, a command could shed the mounts that pin folders.
	noNamespace := slices.Concat(load(atFirst), when(unix.BPF_JSET, unix.CLONE_NEWUSER, refuse), allow)
	program := slices.Concat(
		load(atArch), filter{{Code: unix.BPF_JMP | unix.BPF_JEQ, K: auditArch, Jt: 1}}, give(unix.SECCOMP_RET_KILL_PROCESS),
		load(atNumber), when(unix.BPF_JGE, x32Calls, unknown),

		// A read-only mount doesn't stop a connection to a Unix socket, and Docker or the session bus will run anything.
		is(unix.SYS_SOCKET, load(atFirst), is(unix.AF_INET, allow), is(unix.AF_INET6, allow), is(unix.AF_NETLINK, allow), refuse),
		// One of a pair of datagram sockets could still send to any address.
		is(unix.SYS_SOCKETPAIR, load(atSecond), filter{{Code: unix.BPF_ALU | unix.BPF_AND, K: socketKind}},
			is(unix.SOCK_STREAM, allow), is(unix.SOCK_SEQPACKET, allow), refuse),
		is(unix.SYS_IO_URING_SETUP, unknown), // it makes sockets with no call

		is(unix.SYS_UNSHARE, noNamespace), is(unix.SYS_CLONE, noNamespace),
		is(unix.SYS_CLONE3, unknown), // its flags can't be seen from here, and programs fall back to clone

		is(unix.SYS_KEYCTL, refuse), is(unix.SYS_ADD_KEY, refuse), is(unix.SYS_REQUEST_KEY, refuse),
		allow,
	)
	data, _ := binary.Append(nil, binary.LittleEndian, program) // its size is fixed
	return data
}

func load(offset uint32) filter {
	return filter{{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS, K: offset}}
}

func give(verdict uint32) filter { return filter{{Code: unix.BPF_RET, K: verdict}} }

func fail(cause unix.Errno) filter { return give(unix.SECCOMP_RET_ERRNO | uint32(cause)) }

// when runs then, which must end in a verdict, if what was loaded passes the test.
func when(test uint16, value uint32, then ...filter) filter {
	body := slices.Concat(then...)
	return append(filter{{Code: unix.BPF_JMP | test, K: value, Jf: uint8(len(body))}}, body...)
}

func is(value uint32, then ...filter) filter { return when(unix.BPF_JEQ, value, then...) }
