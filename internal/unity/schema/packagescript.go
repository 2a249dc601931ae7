package schema

import (
	"cmp"
	"encoding/binary"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/crypto/md4" //nolint:staticcheck // Unity's choice of hash, and no use of ours for security

	"cc4u/internal/unity/yaml"
)

const (
	sourceScriptID   = 11500000                           // the fileID of the class in a source file
	builtinScript    = "builtin:"                         // with its fileID, what a heading has in place of a GUID
	defaultResources = "0000000000000000e000000000000000" // where the built-in scripts are
)

// script returns a class of a package whose source is absent, by its GUID or its fileID in a DLL.
func (e *engine) script(ref yaml.Ref) *Type {
	if found := scriptEntry(ref); found != nil {
		return e.catalog().typeOf(found)
	}
	return nil
}

// scriptRef is the reverse of script.
func (e *engine) scriptRef(t *Type) (yaml.Ref, bool) {
	found := tables().byName[t.FullName()]
	if found == nil || found.guid == "" {
		return yaml.Ref{}, false
	}
	if digits, builtin := strings.CutPrefix(found.guid, builtinScript); builtin {
		id, _ := strconv.ParseInt(digits, 10, 64)
		return yaml.Ref{ID: id, GUID: defaultResources}, true
	}
	return yaml.Ref{ID: sourceScriptID, GUID: found.guid, Type: 3}, true
}

// annotate gives the fields of a package's class, as read from its source, what the tables know beyond that:
// other names, and the defaults that code sets.
func (e *engine) annotate(t *Type, fields []Field) {
	listed := e.named(t.FullName())
	for i := range fields {
		if known := listed.Field(fields[i].Name); known != nil && known.Type.Is(fields[i].Type) {
			fields[i].Default, fields[i].Meaning = cmp.Or(known.Default, fields[i].Default), known.Meaning
			fields[i].Aliases = known.Aliases
		}
	}
}

// PackageScriptName names a script of Unity's own packages, which a fresh clone doesn't have on disk. It is "" for any other.
func PackageScriptName(ref yaml.Ref) string {
	if found := scriptEntry(ref); found != nil {
		return found.name()
	}
	return ""
}

func scriptEntry(ref yaml.Ref) *entry {
	switch {
	case ref.IsNull():
		return nil
	case ref.ID == sourceScriptID:
		return tables().byGUID[ref.GUID]
	case ref.IsBuiltin():
		return tables().byGUID[builtinScript+strconv.FormatInt(ref.ID, 10)]
	}
	return dllScripts()[ref.ID]
}

// dllScriptID is the fileID of a class in a DLL.
func dllScriptID(namespace, name string) int64 {
	hash := md4.New()
	hash.Write([]byte("s\x00\x00\x00" + namespace + name))
	return int64(int32(binary.LittleEndian.Uint32(hash.Sum(nil))))
}

// FileIDInDLL is the fileID by which an m_Script refers to the class, where it is compiled into a DLL.
func (t *Type) FileIDInDLL() int64 { return dllScriptID(t.Namespace, t.Name) }

// dllScripts serves files from before 2019.2, when uGUI was a DLL.
var dllScripts = sync.OnceValue(func() map[int64]*entry {
	scripts := map[int64]*entry{}
	for _, e := range tables().byGUID {
		namespace, _ := e.scope()
		scripts[dllScriptID(namespace, e.name())] = e
	}
	return scripts
})
