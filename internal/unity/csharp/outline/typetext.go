package outline

import "strings"

// ItemType returns what an array or a List holds, and any other type as it is.
func ItemType(declared string) string {
	declared = strings.TrimSuffix(declared, "[]")
	if outer, item, ok := strings.Cut(declared, "<"); ok && SimpleName(outer) == "List" {
		return strings.TrimSuffix(item, ">")
	}
	return declared
}

// SimpleName drops a type's namespace and its type arguments.
func SimpleName(declared string) string {
	name, _, _ := strings.Cut(declared, "<")
	return name[strings.LastIndexAny(name, ".:")+1:]
}
