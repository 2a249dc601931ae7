package edit

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"cc4u/internal/unity/model"
	"cc4u/internal/unity/prose"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/yaml"
)

// savedName is a tag, layer or sorting layer, and how objects save it.
type savedName struct {
	name    string
	keyEnd  string // of the fields that hold it
	value   string
	outcome string // for its users, once it is gone
}

// requireUnused refuses to remove what objects have. A script that holds the name is a warning, since it may mean something else.
func (ed *editor) requireUnused(n savedName, force bool) error {
	var mu sync.Mutex
	var users, scripts []string
	note := func(list *[]string, found ...string) {
		mu.Lock()
		defer mu.Unlock()
		*list = append(*list, found...)
	}
	skipped, err := ed.snapshot.SearchTexts(ed.ctx, ed.snapshot.NewReader(model.ManyPrefabs).Visiting(func(f *model.File) { note(&users, n.usersIn(f)...) }))
	if err != nil {
		return err
	}
	literal := []byte(strconv.Quote(n.name))
	err = ed.snapshot.EachScript(ed.ctx, func(path string, data []byte) {
		if bytes.Contains(data, literal) {
			note(&scripts, path)
		}
	})
	slices.Sort(users)
	slices.Sort(scripts)
	switch named := prose.Few(users, maxUsersNamed); {
	case len(users) > 0 && !force:
		return fmt.Errorf(`%s is still used by %s; change those first, or add "force": true, and they %s`, n.name, named, n.outcome)
	case len(users) > 0:
		ed.warn("these %s: %s", n.outcome, named)
	}
	if len(scripts) > 0 {
		ed.warn("the text %s stands in %s", literal, prose.Few(scripts, maxUsersNamed))
	}
	if len(skipped) > 0 {
		ed.warn("%s could not be searched for users, such as %s", prose.Count(len(skipped), "file"), skipped[0].Path)
	}
	return err
}

// usersIn names the objects that have it in the file itself, as a field or an override.
func (n savedName) usersIn(f *model.File) (users []string) {
	if !n.mayBeIn(f.Data) || yaml.Sniff(f.Data) != yaml.Asset {
		return nil
	}
	asset, err := f.Asset()
	if err != nil {
		return []string{f.Path + " (it can't be read)"}
	}
	for i := range asset.File.Docs {
		doc := &asset.File.Docs[i]
		for _, holder := range n.holdersIn(doc) {
			if e, _ := asset.SiteIn(doc, holder.Span().Start); e != nil && e.Owner != nil {
				users = append(users, f.Path+" > "+e.Owner.Path())
			}
		}
	}
	return slices.Compact(users)
}

// mayBeIn spares parsing most files. Unity escapes what is not ASCII, and wraps a long text at a space.
func (n savedName) mayBeIn(data []byte) bool {
	if !bytes.Contains(data, []byte(n.keyEnd)) {
		return false
	}
	start, _, _ := strings.Cut(strings.ReplaceAll(n.value, "'", " "), " ")
	return yaml.NeedsEscape(n.value) || bytes.Contains(data, []byte(start))
}

func (n savedName) holdersIn(doc *yaml.Document) (holders []yaml.Node) {
	isHolder := func(key string, value yaml.Node) bool {
		return strings.HasSuffix(key, n.keyEnd) && value.Text() == n.value
	}
	for field := range doc.Body.Children() {
		if isHolder(field.Key(), field) {
			holders = append(holders, field)
		}
	}
	for override := range scene.Modification(doc, "m_Modifications").Children() {
		if value := override.Get("value"); isHolder(override.Get("propertyPath").Text(), value) {
			holders = append(holders, value)
		}
	}
	return holders
}
