package check

import (
	"fmt"
	"go/token"
	"maps"
	"slices"
	"strings"
	"sync"

	"cc4u/internal/unity/model"
	"cc4u/internal/unity/project"
	"cc4u/internal/unity/scene"
	"cc4u/internal/unity/schema"
)

// messages name a method but no class. A DLL or a package may have it, so most are warnings.
var messages = &Analyzer{
	Name: "messages",
	Doc:  "an animation event, SendMessage, Invoke or StartCoroutine that names a method which no script has",
	Run: func(p *Pass) {
		m := &messageSearch{Pass: p, clips: map[string][]string{}}
		p.EachText(m.collectEvents)
		p.EachLiteral(m.collectLiteral)
		p.AtEnd(func([]project.Skipped) { m.report() })
	},
}

// messageSearch gathers the names first, so that the scripts are searched once for all.
type messageSearch struct {
	*Pass
	mu       sync.Mutex
	clips    map[string][]string // by the method that they call
	literals []model.Literal
}

func (m *messageSearch) collectEvents(file *model.File) {
	if isSource(file.Path) || project.IsScene(file.Path) || project.IsPrefab(file.Path) {
		return
	}
	methods := file.EventMethods()
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, method := range methods {
		m.clips[method] = append(m.clips[method], file.Path)
	}
}

func (m *messageSearch) collectLiteral(l model.Literal) {
	if l.NamesMethod() && token.IsIdentifier(l.Text) {
		m.mu.Lock()
		defer m.mu.Unlock()
		m.literals = append(m.literals, l)
	}
}

func (m *messageSearch) report() {
	names := slices.Collect(maps.Keys(m.clips))
	for _, l := range m.literals {
		names = append(names, l.Text, l.Member)
	}
	if len(names) == 0 || !m.hasCode() {
		return
	}
	declared := m.Now.Types().DeclaredMethods(names)
	isKnown := func(name string) bool {
		return declared[name] || slices.Contains(methodNames(m.Now.Types().Class(scene.ClassMonoBehaviour)), name)
	}
	for name, clips := range m.clips {
		if !isKnown(name) {
			m.reportEvents(name, clips)
		}
	}
	for _, l := range m.literals {
		switch caller := m.Now.CallerOf(l); {
		case !m.Now.IsUnitysCall(l, declared[l.Member]):
		case l.Kind == model.OwnMethodName && caller != nil:
			m.checkOwnMethod(l, caller)
		case !isKnown(l.Text):
			m.Report(Finding{Rule: MissingMethod, Severity: Warning, File: l.File, Line: l.Line, subject: l.Text,
				Message: fmt.Sprintf("%s names the method %s, which no script has; change the name here, or restore the method", l.Member, l.Text)})
		}
	}
}

func (m *messageSearch) reportEvents(method string, clips []string) {
	reported := map[string]bool{}
	for _, use := range m.usesIn(m.Now, model.Members(nil, []string{method}, model.Of()), clips, func(use model.Use) bool { return use.Kind == model.Event }) {
		if !reported[use.file] {
			reported[use.file] = true
			m.Report(Finding{Rule: MissingMethod, Severity: Warning, File: use.file, Line: use.line, subject: method,
				Message: fmt.Sprintf("an animation event calls %s, which no script has; restore the method, or change functionName", method)})
		}
	}
}

// checkOwnMethod allows for a method that only a derived class has.
func (m *messageSearch) checkOwnMethod(l model.Literal, caller *schema.Type) {
	has := func(t *schema.Type) bool { return slices.Contains(methodNames(t), l.Text) || t.MayHaveUnlisted(l.Text) }
	if !caller.Complete() || has(caller) || slices.ContainsFunc(m.Now.Types().Derived(caller), has) {
		return
	}
	f := Finding{Rule: MissingMethod, Severity: Warning, File: l.File, Line: l.Line, subject: l.Text, Message: fmt.Sprintf(
		"%s names the method %s, which %s doesn't have; change the name here, or restore the method%s",
		l.Member, l.Text, caller.Name, offerNear(l.Text, methodNames(caller)))}
	if !caller.Abstract && (strings.HasPrefix(l.Member, "Invoke") || l.Member == "StartCoroutine") { // the others only stop or ask
		f.Severity = Error
	}
	m.Report(f)
}

// callersOfChangedMethods serves the analyzers of listeners and of messages.
func callersOfChangedMethods(p *Pass, changed []string) (files []string) {
	names := namesThatDiffer(p, changed, func(t *schema.Type, add func(name, form string)) {
		for _, m := range t.Methods() {
			add(m.Name, fmt.Sprint(t.Name, m.Params, m.Unbindable))
		}
	})
	if len(names) == 0 {
		return nil
	}
	literals, _ := p.Now.Literals(p.ctx, model.MessageName, model.OwnMethodName) // the pass returns the context's error
	for _, l := range literals {
		if slices.Contains(names, l.Text) {
			files = append(files, l.File)
		}
	}
	index := p.index(p.Now)
	for _, name := range names {
		files = slices.Concat(files, index.Calling(name), index.Listening(name))
	}
	return files
}

// namesThatDiffer returns the names that the types of the changed scripts have lost, gained, or have in another form.
func namesThatDiffer(p *Pass, changed []string, each func(t *schema.Type, add func(name, form string))) (names []string) {
	type named struct{ name, form string }
	balance := map[named]int{}
	for snapshot, sign := range map[*model.Snapshot]int{p.Before: -1, p.Now: 1} {
		for _, path := range changed {
			for _, t := range snapshot.Types().Declared(path) {
				each(t, func(name, form string) { balance[named{name, form}] += sign })
			}
		}
	}
	for n, count := range balance {
		if count != 0 && !slices.Contains(names, n.name) {
			names = append(names, n.name)
		}
	}
	return names
}
