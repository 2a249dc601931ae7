package schema

// The primitives that Unity serializes, for the engine's tables and scripts alike.
var (
	boolType   = &Type{Kind: Bool, Name: "bool", Bits: 8}
	sbyteType  = &Type{Kind: Integer, Name: "sbyte", Bits: 8, Signed: true}
	byteType   = &Type{Kind: Integer, Name: "byte", Bits: 8}
	shortType  = &Type{Kind: Integer, Name: "short", Bits: 16, Signed: true}
	ushortType = &Type{Kind: Integer, Name: "ushort", Bits: 16}
	charType   = &Type{Kind: Integer, Name: "char", Bits: 16}
	intType    = &Type{Kind: Integer, Name: "int", Bits: 32, Signed: true}
	uintType   = &Type{Kind: Integer, Name: "uint", Bits: 32}
	longType   = &Type{Kind: Integer, Name: "long", Bits: 64, Signed: true}
	ulongType  = &Type{Kind: Integer, Name: "ulong", Bits: 64}
	floatType  = &Type{Kind: Float, Name: "float", Bits: 32}
	doubleType = &Type{Kind: Float, Name: "double", Bits: 64}
	stringType = &Type{Kind: String, Name: "string"}

	csharpObject = &Type{Kind: Unserializable, Name: "object", Why: "Unity serializes an object only with [SerializeReference]"}
)

// Primitive returns the serialized type of a C# keyword such as int or string, or nil.
func Primitive(keyword string) *Type {
	for _, t := range [...]*Type{
		intType, floatType, boolType, stringType, sbyteType, byteType, shortType, ushortType, charType, uintType, longType, ulongType, doubleType,
	} {
		if t.Name == keyword {
			return t
		}
	}
	return nil
}

// ListOf returns the type of an array. Unity packs those of whole numbers.
func ListOf(elem *Type) *Type {
	return &Type{Kind: List, Elem: elem, Packed: elem.Kind == Bool || elem.Kind == Integer || elem.Kind == Enum}
}
