package check

import (
	"slices"

	"cc4u/internal/unity/asmdef"
	"cc4u/internal/unity/project"
)

var assemblies = &Analyzer{
	Name: "assemblies",
	Doc:  "an assembly definition that stops Unity from compiling",
	Run: func(p *Pass) {
		if !slices.ContainsFunc(definitions(p), p.scope.has) {
			return
		}
		for _, fault := range asmdef.Faults(p.Now.Snapshot) {
			if !p.scope.has(fault.File) {
				continue
			}
			if file, _ := p.reader.Open(fault.File); conflictLine(file) > 0 {
				continue
			}
			f := Finding{Rule: BrokenAssembly, Severity: Error, File: fault.File, Line: fault.Line, subject: fault.Subject, Message: fault.Text}
			if fault.Likely {
				f.Severity = Warning
			}
			p.Report(f)
		}
	},
	Affects: func(p *Pass, changed []string) []string {
		if slices.ContainsFunc(changed, func(file string) bool { return asmdef.IsDefinition(project.AssetOf(file)) }) {
			return definitions(p)
		}
		return nil
	},
}

func definitions(p *Pass) []string { return asmdef.Files(p.Now.OwnEntries(), ".asmdef", ".asmref") }
