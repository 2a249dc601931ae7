package importer

import (
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"cc4u/internal/unity/inspector"
	"cc4u/internal/unity/scene"
)

// Members of enums, as they are saved.
const (
	normalMapType, guiType, cursorType, spriteType = "1", "2", "7", "8"
	noSprite, singleSprite, spriteSheet            = "0", "1", "2"
	flatShape                                      = "1"
	customPivot                                    = "9"
	automaticFormat                                = "-1"
	noRig, legacyRig, humanRig                     = "0", "1", "3"
	noAvatar, ownAvatar                            = "0", "1"
)

// singleSpriteID is what the Editor saves for every single sprite.
const singleSpriteID = "5e97eb03825dee720800000000000000"

// IsSprite reports whether a texture is imported as one sprite or several.
func (s Settings) IsSprite() bool { return s.Get("textureType").String() == spriteType }

func (s Settings) isSheet() bool { return s.IsSprite() && s.Get("spriteMode").String() == spriteSheet }

// Settle vets a setting that has just been changed, and sets what the Inspector sets with it. The note says why it may have no effect.
func (s Settings) Settle(changed inspector.Property) (note string, err error) {
	if err := requireInRange(changed); err != nil {
		return "", fmt.Errorf("%s %w", s.NameOf(changed), err)
	}
	switch owner := *changed.Parent; {
	case changed.Path == "textureType":
		applyTextureType(s.Value)
	case changed.Path == "animationType" && changed.Text == humanRig && s.Get("avatarSetup").String() == noAvatar:
		put(s.Value, "avatarSetup", ownAvatar)
	case changed.Path == "assetBundleName", changed.Path == "assetBundleVariant":
		changed.Text = strings.ToLower(changed.Text)
	case changed.Key == "name" && isPart(owner):
		return "", errors.New("the fileID of a sprite or clip may depend on its name; rename it in the Editor")
	case isPivot(changed):
		put(owner.Value, "alignment", customPivot)
	case isPivot(owner):
		put(owner.Parent.Value, "alignment", customPivot)
	}
	return s.whyUnused(changed), nil
}

func isPivot(p inspector.Property) bool {
	return p.Path == "spritePivot" || p.Key == "pivot" && isPart(*p.Parent)
}

func requireInRange(p inspector.Property) error {
	const leastSize, mostSize = 32, 16384
	number, _ := strconv.ParseFloat(p.Text, 64) // its type has been checked
	switch size := uint(number); {
	case p.Key == "maxTextureSize" && (number < leastSize || number > mostSize || bits.OnesCount(size) != 1):
		return fmt.Errorf("must be a power of 2 from %d to %d, not %s", leastSize, mostSize, p.Text)
	case (p.Key == "spritePixelsToUnits" || p.Key == "globalScale") && number <= 0:
		return fmt.Errorf("must be above 0, not %s", p.Text)
	case p.Key == "quality" && (number < 0 || number > 1):
		return fmt.Errorf("must be from 0 to 1, not %s; the Inspector's 70 is 0.7", p.Text)
	case p.Key == "compressionQuality" && (number < 0 || number > 100):
		return fmt.Errorf("must be from 0 to 100, not %s", p.Text)
	}
	return nil
}

// applyTextureType gives a texture the settings that go with its type.
func applyTextureType(texture *scene.Value) {
	switch texture.Get("textureType").String() {
	case normalMapType:
		put(texture, "mipmaps.sRGBTexture", "0")
	case spriteType:
		if texture.Get("spriteMode").String() == noSprite {
			put(texture, "spriteMode", singleSprite)
		}
		if texture.Get("spriteSheet").Get("spriteID").String() == "" {
			put(texture, "spriteSheet.spriteID", singleSpriteID)
		}
		put(texture, "mipmaps.sRGBTexture", "1")
		fallthrough
	case guiType, cursorType:
		for path, text := range map[string]string{
			"mipmaps.enableMipMap": "0", "nPOTScale": "0", "alphaIsTransparency": "1", "textureShape": flatShape,
			"textureSettings.wrapU": "1", "textureSettings.wrapV": "1", "textureSettings.wrapMode": "1",
		} {
			put(texture, path, text)
		}
	}
}

func (s Settings) whyUnused(p inspector.Property) string {
	name, owner := s.NameOf(p), *p.Parent
	isOfSprite := strings.HasPrefix(p.Path, "sprite") || p.Path == "alignment"
	switch {
	case s.Importer() == Texture && isOfSprite && !s.IsSprite():
		return name + ` has no effect until the textureType is "Sprite"`
	case p.Path == "spriteMode" && s.isSheet() && len(s.Parts()) == 0:
		return "the sheet has no sprites until it is sliced in the Sprite Editor"
	case p.Key == "textureCompression" && owner.Get("textureFormat").String() != automaticFormat:
		return name + ` has no effect until the format is "Automatic"`
	case owner.Value != s.entryOf(defaultPlatform).Value:
		return ""
	}
	var overriding []string
	for _, entry := range s.platformEntries() {
		if isOverride(entry) && entry.Get(p.Key).String() != p.Text {
			overriding = append(overriding, platformOf(entry))
		}
	}
	if len(overriding) == 0 {
		return ""
	}
	return fmt.Sprintf("%s is overridden for %s; set %q too", name, strings.Join(overriding, ", "), overriding[0]+"."+name)
}

// Loss tells whether a reference, by its fileID and the field that holds it, is to something that is no longer imported.
type Loss func(id int64, property string) bool

// TextureLoss is nil if a texture still gives all that it did.
func TextureLoss(was, now inspector.Texture) Loss {
	lost := slices.DeleteFunc(was.IDs(), func(id int64) bool { return slices.Contains(now.IDs(), id) })
	if len(lost) == 0 {
		return nil
	}
	return func(id int64, _ string) bool { return slices.Contains(lost, id) }
}

// ModelLoss is nil if a model still gives its avatar and clips. Only the Editor knows a clip's fileID, so the field must tell.
func ModelLoss(was, now Settings) Loss {
	const avatarID = 9000000
	losesAvatar, losesClips := was.hasAvatar() && !now.hasAvatar(), was.hasClips() && !now.hasClips()
	if !losesAvatar && !losesClips {
		return nil
	}
	return func(id int64, property string) bool {
		takesClip := slices.ContainsFunc([]string{"motion", "clip", "m_animation"}, func(word string) bool {
			return strings.Contains(strings.ToLower(property), word)
		})
		return losesAvatar && id == avatarID || losesClips && takesClip
	}
}

func (s Settings) hasAvatar() bool {
	rig, setup := s.Get("animationType").String(), s.Get("avatarSetup")
	return rig != noRig && rig != legacyRig && (setup == nil || setup.Text == ownAvatar)
}

func (s Settings) hasClips() bool {
	return s.Get("animationType").String() != noRig && s.Get("importAnimation").String() != "0"
}
