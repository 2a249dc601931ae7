package nearest

import (
	"path"
	"strings"
)

// Paths is Names for files and folders, with forward slashes. The last part of a path counts most: the same name
// in another folder is the best offer, then that name with another extension, then names like it.
func Paths(want string, have []string) []string {
	folder, name := path.Split(path.Clean(strings.ReplaceAll(want, `\`, "/")))
	ext, folders := path.Ext(name), strings.Split(strings.ToLower(folder), "/")
	likeStem := likenessTo(strings.TrimSuffix(name, ext))
	// Among equal names, the one in the folders that want names comes first.
	placed := func(other string) (share float64) {
		other = "/" + strings.ToLower(other)
		for _, part := range folders {
			if part != "" && strings.Contains(other, "/"+part+"/") {
				share += 0.01 / float64(len(folders))
			}
		}
		return share
	}
	return best(have, func(other string) float64 {
		otherName := path.Base(other)
		otherExt := path.Ext(otherName)
		score := likeStem(strings.TrimSuffix(otherName, otherExt))
		switch {
		case strings.EqualFold(name, otherName):
			score = 1.5
		case ext != "" && !strings.EqualFold(ext, otherExt):
			score *= 0.75
		case score <= minLikeness:
			return 0
		}
		return score + placed(other)
	})
}
