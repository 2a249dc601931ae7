package install

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
)

// Editor is an installed Unity Editor.
type Editor struct {
	Program string
}

// Compiler is the Editor's C# compiler, which runs as "Dotnet exec DLL".
type Compiler struct {
	Dotnet, DLL string
}

// editorAt takes the program itself, its folder, Unity.app, or the folder of the version.
func editorAt(place string) (Editor, bool) {
	program := firstFile(place, ".", "Unity.exe", "Unity", "Editor/Unity.exe", "Editor/Unity",
		"Contents/MacOS/Unity", "Unity.app/Contents/MacOS/Unity")
	if program == "" {
		return Editor{}, false
	}
	program, err := filepath.EvalSymlinks(program) // its data lies beside the real file
	return Editor{program}, err == nil
}

// Compiler tries every layout that Unity has had, since the files tell more surely than the version does.
func (e Editor) Compiler() (Compiler, error) {
	dir := filepath.Dir(e.Program)
	for _, data := range []string{"Data", "../Resources/Scripting", ".."} { // the last two are macOS's
		data = filepath.Join(dir, data)
		for _, c := range []Compiler{
			{dotnetIn(data, "DotNetSdk"), sdkCompiler(filepath.Join(data, "DotNetSdk", "sdk"))},
			{dotnetIn(data, "NetCoreRuntime"), firstFile(data, "DotNetSdkRoslyn/csc.dll")},
		} {
			if c.Dotnet != "" && c.DLL != "" {
				return c, nil
			}
		}
	}
	return Compiler{}, fmt.Errorf("the Editor at %s has no C# compiler where Unity 2021 and later keep it", e.Program)
}

func dotnetIn(data, folder string) string {
	return firstFile(filepath.Join(data, folder), "dotnet.exe", "dotnet")
}

func sdkCompiler(sdks string) string {
	versions, _ := os.ReadDir(sdks)
	for _, version := range slices.Backward(versions) {
		if dll := firstFile(sdks, version.Name()+"/Roslyn/bincore/csc.dll"); dll != "" {
			return dll
		}
	}
	return ""
}

// firstFile returns the path of the first name that is a file in dir, or "".
func firstFile(dir string, names ...string) string {
	for _, name := range names {
		path := filepath.Join(dir, name)
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			return path
		}
	}
	return ""
}
