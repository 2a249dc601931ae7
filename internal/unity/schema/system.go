package schema

import (
	"slices"
	"strings"
	"sync"
)

// keywordType returns the type of a C# keyword, or nil.
func keywordType(name string) *Type {
	switch name {
	case "object":
		return csharpObject
	case "decimal", "nint", "nuint", "dynamic", "void":
		return unserializable(name, "a "+name)
	}
	return Primitive(name)
}

func unserializable(name, what string) *Type {
	return &Type{Kind: Unserializable, Name: name, Why: "Unity does not serialize " + what}
}

// systemTypes has what scripts most often use of the .NET library, by full name. Unity serializes only its primitives and List.
var systemTypes = sync.OnceValue(func() map[string]*Type {
	types := map[string]*Type{
		"System.Boolean": boolType, "System.SByte": sbyteType, "System.Byte": byteType, "System.Int16": shortType, "System.UInt16": ushortType,
		"System.Char": charType, "System.Int32": intType, "System.UInt32": uintType, "System.Int64": longType, "System.UInt64": ulongType,
		"System.Single": floatType, "System.Double": doubleType, "System.String": stringType, "System.Object": csharpObject,
	}
	for namespace, names := range map[string]string{
		"System": `Action Func Predicate Comparison EventHandler Delegate Array ArraySegment Attribute DateTime DateTimeOffset Decimal Enum
			EventArgs Exception Guid IntPtr UIntPtr Lazy Memory ReadOnlyMemory Nullable Random TimeSpan Tuple ValueTuple Type Uri Version WeakReference
			ICloneable IComparable IDisposable IEquatable IFormattable`,
		"System.Collections": "ArrayList BitArray Hashtable Queue Stack ICollection IComparer IDictionary IEnumerable IEnumerator IList",
		"System.Collections.Generic": `List Dictionary HashSet KeyValuePair LinkedList Queue SortedDictionary SortedList SortedSet Stack ICollection IComparer
			IDictionary IEnumerable IEnumerator IEqualityComparer IList IReadOnlyCollection IReadOnlyDictionary IReadOnlyList ISet`,
		"System.Collections.Concurrent":  "ConcurrentBag ConcurrentDictionary ConcurrentQueue ConcurrentStack",
		"System.Collections.ObjectModel": "Collection ObservableCollection ReadOnlyCollection",
		"System.IO":                      "DirectoryInfo FileInfo FileStream MemoryStream Stream",
		"System.Net":                     "EndPoint IPAddress IPEndPoint",
		"System.Text":                    "Encoding StringBuilder",
		"System.Threading":               "CancellationToken CancellationTokenSource Thread",
		"System.Threading.Tasks":         "Task",
	} {
		for name := range strings.FieldsSeq(names) {
			t := unserializable(name, ".NET's "+name)
			t.Namespace, t.Interface = namespace, looksLikeInterface(name)
			types[t.FullName()] = t
		}
	}
	return types
})

// withArgs returns one of the engine's or .NET's generic types with its arguments.
func withArgs(t *Type, args []*Type) *Type {
	switch {
	case len(args) == 0:
		return t
	case len(args) == 1 && t == systemTypes()["System.Collections.Generic.List"]:
		return &Type{Kind: List, Elem: args[0]}
	}
	filled := *t
	filled.Args, filled.Generic = slices.Clone(args), false
	return &filled
}
