package app

import (
	"os"

	"cc4u/internal/output"
	"cc4u/internal/permission"
	"cc4u/internal/tool"
	"cc4u/internal/tools/files"
	"cc4u/internal/tools/shell"
)

func (a *App) newTools(policy *permission.Policy) tool.Registry {
	bash := shell.Tool(shell.Config{
		Shell: a.shell, Dir: a.workspace.Root(), Env: os.Environ(), Secrets: a.settings.KeyVariables(),
		Outputs: output.NewStore(a.session.OutputDir()), IsReadOnly: policy.IsReadOnlyCommand,
	})
	return append(tool.Registry{bash}, files.Tools(files.Config{
		Workspace: a.workspace, Versions: a.past.versions, Encoding: a.settings.Encoding, Hides: policy.Hides, Images: a.model.Images,
	})...)
}
