package check

import (
	"fmt"
	"slices"

	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
)

// lostPaths finds what the paths analyzer can't judge: that a text meant an asset is shown only by the asset's having been there.
var lostPaths = &Analyzer{
	Name: "lost paths",
	Doc:  "a string that named an asset which has been moved or deleted",
	Run: func(p *Pass) {
		var gone []string
		for _, e := range p.Before.OwnEntries() {
			if !p.Now.Exists(e.Path) {
				gone = append(gone, e.Path)
			}
		}
		if len(gone) == 0 {
			return
		}
		slices.Sort(gone)
		refs, _ := p.Now.RefsThatMayName(p.ctx, gone) // the pass returns the context's error
		for _, r := range refs {
			if r.Lookup == model.ByFolder || r.File == project.BuildSettings || !p.leadsNowhereUnseen(r) {
				continue
			}
			if had := p.Before.AssetsNamed(r); len(had) > 0 {
				guid, _ := p.Before.GUIDOf(had[0])
				p.reportLoss(lostPath{r, had[0], guid})
			}
		}
	},
}

// leadsNowhereUnseen is true of a reference that finds nothing, and of which the paths analyzer says nothing.
func (p *Pass) leadsNowhereUnseen(r model.PathRef) bool {
	return (r.Incidental || p.mayBeUnitys(r)) && !p.Now.FoundByGUID(r) && len(p.Now.AssetsNamed(r)) == 0
}

type lostPath struct {
	ref        model.PathRef
	path, guid string
}

func (l lostPath) judge(p *Pass) (Finding, bool) {
	file, err := p.reader.Open(l.ref.File)
	if err != nil {
		return Finding{}, false
	}
	refs := file.AllPathRefs(model.NamesOfScenes(l.path))
	i := slices.IndexFunc(refs, func(r model.PathRef) bool {
		return r.Lookup == l.ref.Lookup && r.Text == l.ref.Text && r.Via == l.ref.Via
	})
	if i < 0 || !p.leadsNowhereUnseen(refs[i]) {
		return Finding{}, false
	}
	r, fate := refs[i], "is gone; restore it, or change this"
	if moved, ok := p.Now.PathOf(l.guid); ok {
		fate = fmt.Sprintf("is now %s; %s", moved, r.Remedy(moved))
	}
	f := pathFinding(r, MissingAsset, "")
	f.Message, f.users = fmt.Sprintf("%s in %s meant %s, which %s", r, r.Place(), l.path, fate), []string{l.path}
	return f, true
}
