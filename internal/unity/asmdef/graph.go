package asmdef

import (
	"slices"
	"strings"
)

// graph is the project's assemblies, and which refers to which.
type graph struct {
	assemblies []assembly
	byKey      map[string]int // by name, and by "GUID:..." in lower case
}

func newGraph(assemblies []assembly) graph {
	g := graph{assemblies, map[string]int{}}
	for i, a := range slices.Backward(assemblies) {
		g.byKey[a.Name], g.byKey[key("GUID:"+a.GUID)] = i, i
	}
	delete(g.byKey, "")
	return g
}

func key(reference string) string {
	if strings.HasPrefix(reference, "GUID:") {
		return strings.ToLower(reference)
	}
	return reference
}

func (g graph) faults() (faults []Fault) {
	named := map[string][]string{}
	for _, a := range g.assemblies {
		named[strings.ToLower(a.Name)] = append(named[strings.ToLower(a.Name)], a.file)
	}
	for i, a := range g.assemblies {
		if others := slices.DeleteFunc(slices.Clone(named[strings.ToLower(a.Name)]), func(file string) bool { return file == a.file }); a.Name != "" && len(others) > 0 {
			faults = append(faults, a.fault(a.Name, "namesake", "%s has the name %s too; rename one", others[0], a.Name))
		}
		faults = append(faults, g.repeats(a)...)
		if reference, names := g.cycle(i); names != nil {
			f := a.fault(reference, "cycle", "its references form a cycle (%s); remove one, and move what both need into a third assembly", strings.Join(names, " -> "))
			f.Likely = g.mayBeLeftOut(names)
			faults = append(faults, f)
		}
	}
	return faults
}

// repeats finds an assembly that is referred to twice, perhaps once by name and once by GUID.
func (g graph) repeats(a assembly) (faults []Fault) {
	var seen []string
	for _, reference := range a.References {
		name := reference
		if i, ok := g.byKey[key(reference)]; ok {
			name = g.assemblies[i].Name
		} else if name == "" || strings.HasPrefix(name, "GUID:") { // Unity drops one that it can't find
			continue
		}
		if slices.Contains(seen, name) {
			faults = append(faults, a.fault(reference, "twice "+name, "it refers to %s twice; remove one", name))
		}
		seen = append(seen, name)
	}
	return faults
}

// cycle returns the shortest way from an assembly back to itself, and the reference with which that starts.
func (g graph) cycle(start int) (reference string, names []string) {
	type step struct {
		from      int
		reference string
	}
	reached := map[int]step{}
	for queue := []int{start}; len(queue) > 0; queue = queue[1:] {
		for _, text := range g.assemblies[queue[0]].References {
			next, known := g.byKey[key(text)]
			if _, seen := reached[next]; known && !seen {
				reached[next], queue = step{queue[0], text}, append(queue, next)
			}
		}
	}
	if _, returns := reached[start]; !returns {
		return "", nil
	}
	names = []string{g.assemblies[start].Name}
	for at := start; ; {
		s := reached[at]
		if at, names = s.from, append(names, g.assemblies[s.from].Name); at == start {
			slices.Reverse(names)
			return s.reference, names
		}
	}
}

// mayBeLeftOut reports whether one of the assemblies may not be compiled along with the others.
func (g graph) mayBeLeftOut(names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return g.assemblies[g.byKey[name]].Conditional() })
}
