package preset

import "fmt"

// The controls with text, most of which come in two kinds: TextMeshPro's and uGUI's own, now called legacy.

const (
	darkGrey  = "[0.19607843, 0.19607843, 0.19607843, 1]"
	faintGrey = "[0.19607843, 0.19607843, 0.19607843, 0.5]"
)

func legacyText(text, color, fontData string) Component {
	return ui("Text", fmt.Sprintf(`"m_Text": %q, "m_Color": %s, "m_FontData": {%s}`, text, color, fontData))
}

func tmp(class, members string) Component {
	return Component{Class: "TMPro." + class, Values: "{" + members + "}"}
}

func tmpText(text, color string, size int, more string) Component {
	color32 := map[string]string{darkGrey: "#323232", faintGrey: "#32323280"}[color]
	return tmp("TextMeshProUGUI", fmt.Sprintf(`"m_text": %q, "m_fontColor": %s, "m_fontColor32": %q, "m_fontSize": %d, "m_fontSizeBase": %[4]d, %s`,
		text, color, color32, size, more))
}

func (p Project) legacyName(name string) string {
	if p.MarksLegacy {
		return name + " (Legacy)"
	}
	return name
}

// labelled gives a control its children, and names the one that shows its text.
func (o Object) labelled(label string, children ...Object) Object {
	o.Label, o.Children = label, children
	return o
}

func plainText(p Project) Object {
	if p.textMeshPro { // its size comes from the TMP Settings
		return rect("Text (TMP)", "", tmp("TextMeshProUGUI", `"m_text": "New Text"`))
	}
	return rect(p.legacyName("Text"), thick, legacyText("New Text", darkGrey, ""))
}

func button(p Project) Object {
	name, label := p.legacyName("Button"), rect(p.legacyName("Text"), fill, legacyText("Button", darkGrey, `"m_Alignment": "MiddleCenter"`))
	if p.textMeshPro {
		name, label = "Button", rect("Text (TMP)", fill, tmpText("Button", darkGrey, 24, `"m_HorizontalAlignment": "Center", "m_VerticalAlignment": "Middle"`))
	}
	return rect(name, thick, sliced("UISprite"), ui("Button", "")).labelled(label.Name, label)
}

// toggle has a legacy label in every version of the Editor. With TextMeshPro it takes that of a dropdown's item.
func toggle(p Project) Object {
	label := legacyText("Toggle", darkGrey, "")
	if p.textMeshPro {
		label = itemText(p, "Toggle")
	}
	return rect("Toggle", thin, ui("Toggle", `"m_TargetGraphic": "./Background", "graphic": "./Background/Checkmark", "m_IsOn": true`)).labelled("Label",
		rect("Background", smallIcon+`, "m_AnchorMin": [0, 1], "m_AnchorMax": [0, 1], "m_AnchoredPosition": [10, -10]`, sliced("UISprite")).with(
			rect("Checkmark", smallIcon, simple("Checkmark"))),
		rect("Label", inset(23, 1, 5, 2), label))
}

func inputField(p Project) Object {
	const prompt = "Enter text..."
	background, inside := sliced("InputFieldBackground"), inset(10, 6, 10, 7)
	if !p.textMeshPro {
		text := p.legacyName("Text")
		return rect(p.legacyName("InputField"), thick, background, ui("InputField", `"m_TextComponent": "./`+text+`", "m_Placeholder": "./Placeholder"`)).labelled(text,
			rect("Placeholder", inside, legacyText(prompt, faintGrey, `"m_FontStyle": "Italic"`)),
			rect(text, inside, legacyText("", darkGrey, `"m_RichText": false, "m_HorizontalOverflow": "Overflow"`)))
	}
	const oneLine = `"m_enableWordWrapping": false, "m_TextWrappingMode": "NoWrap", "m_enableExtraPadding": true`
	field := tmp("TMP_InputField", `"m_TextViewport": "./Text Area", "m_TextComponent": "./Text Area/Text", "m_Placeholder": "./Text Area/Placeholder"`)
	field.Assets = []Asset{{"m_GlobalFontAsset", p.DefaultFont}}
	return rect("InputField (TMP)", thick, background, field).labelled("Text Area/Text",
		rect("Text Area", inside, ui("RectMask2D", `"m_Padding": [-8, -5, -8, -5]`)).with(
			rect("Placeholder", fill, tmpText(prompt, faintGrey, 14, oneLine+`, "m_fontStyle": "Italic"`), ui("LayoutElement", `"m_IgnoreLayout": true`)),
			rect("Text", fill, tmpText("", darkGrey, 14, oneLine))))
}

func itemText(p Project, text string) Component {
	if p.textMeshPro {
		return tmpText(text, darkGrey, 14, `"m_VerticalAlignment": "Middle"`)
	}
	return legacyText(text, darkGrey, `"m_Alignment": "MiddleLeft"`)
}

func dropdown(p Project) Object {
	const members = `"m_Template": "./Template", "m_CaptionText": "./Label", "m_ItemText": "./Template/Viewport/Content/Item/Item Label",
		"m_Options": {"m_Options": [{"m_Text": "Option A"}, {"m_Text": "Option B"}, {"m_Text": "Option C"}]}`
	name, chooser := p.legacyName("Dropdown"), ui("Dropdown", members)
	if p.textMeshPro {
		name, chooser = "Dropdown", tmp("TMP_Dropdown", members)
	}
	item := rect("Item", `"m_AnchorMin": [0, 0.5], "m_AnchorMax": [1, 0.5], "m_SizeDelta": [0, 20]`,
		ui("Toggle", `"m_TargetGraphic": "./Item Background", "graphic": "./Item Checkmark", "m_IsOn": true`)).with(
		rect("Item Background", fill, ui("Image", `"m_Color": [0.9607843, 0.9607843, 0.9607843, 1]`)),
		rect("Item Checkmark", smallIcon+`, "m_AnchorMin": [0, 0.5], "m_AnchorMax": [0, 0.5], "m_AnchoredPosition": [10, 0]`, simple("Checkmark")),
		rect("Item Label", inset(20, 1, 10, 2), itemText(p, "Option A")))
	template := rect("Template", `"m_AnchorMin": [0, 0], "m_AnchorMax": [1, 0], "m_Pivot": [0.5, 1], "m_AnchoredPosition": [0, 2], "m_SizeDelta": [0, 150]`,
		sliced("UISprite"), ui("ScrollRect", scrollsVertically+`, "m_VerticalScrollbar": "./Scrollbar", "m_Horizontal": false, "m_MovementType": "Clamped"`)).with(
		viewport(stretch+`, "m_SizeDelta": [-18, 0]`).with(
			rect("Content", `"m_AnchorMin": [0, 1], "m_AnchorMax": [1, 1], "m_Pivot": [0.5, 1], "m_SizeDelta": [0, 28]`).with(item)),
		scrollbarOnTheRight("Scrollbar"))
	template.Values = `{"m_IsActive": false}`
	return rect(name, thick, sliced("UISprite"), chooser).labelled("Label",
		rect("Label", inset(10, 6, 25, 7), itemText(p, "Option A")),
		rect("Arrow", smallIcon+`, "m_AnchorMin": [1, 0.5], "m_AnchorMax": [1, 0.5], "m_AnchoredPosition": [-15, 0]`, simple("DropdownArrow")),
		template)
}
