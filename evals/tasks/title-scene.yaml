tags: [build, multi-step]
project: ../projects/platformer
prompt: |
  The game needs a title screen. Make the scene Assets/Scenes/Title.unity with a camera and two buttons, PlayButton
  saying "Play" above QuitButton saying "Quit", wired to the TitleScreen script. The game should start in that scene.
check:
  objects:
    - {file: &title Assets/Scenes/Title.unity, component: Camera, count: 1}
    - {file: *title, component: EventSystem, count: 1}
    - {file: *title, component: GraphicRaycaster, count: 1}
    - {file: *title, component: Button, count: 2}
  values:
    - {file: *title, object: PlayButton, component: Button, property: m_OnClick, match: '^[^;]*\(TitleScreen\)\.Play\(\)$'}
    - {file: *title, object: QuitButton, component: Button, property: m_OnClick, match: '^[^;]*\(TitleScreen\)\.Quit\(\)$'}
    - file: &build ProjectSettings/EditorBuildSettings.asset
      property: m_Scenes
      match: '^\[\{enabled: 1, guid: \w+, path: Assets/Scenes/Title.unity\}, \{enabled: 1, guid: \w+, path: Assets/Scenes/Meadow.unity\}\]$'
  files:
    - {file: *title, match: ['m_Text: Play\n', 'm_Text: Quit\n', 'm_AnchoredPosition: \{x: [^,]+, y: -?[1-9]']}
  may_change:
    - {file: *title}
    - {file: *build}
reference:
  calls:
    - {tool: read, input: {path: Assets/Scripts/TitleScreen.cs}}
    - &make
      tool: unity_edit
      input:
        path: *title
        ops:
          - {op: new, preset: 2D}
          - {op: create, name: Menu}
          - {op: add_component, object: Menu, component: TitleScreen}
          - {op: create, name: PlayButton, preset: UI/Button, value: {text: Play, position: [0, 25]}}
          - {op: create, name: QuitButton, preset: UI/Button, value: {text: Quit, position: [0, -25]}}
          - {op: add_listener, object: PlayButton, component: Button, property: onClick, target: Menu, method: TitleScreen.Play}
          - {op: add_listener, object: QuitButton, component: Button, property: onClick, target: Menu, method: TitleScreen.Quit}
          - {op: add_scene, name: *title, index: 0}
  answer: The game now starts in Title, whose buttons call TitleScreen.Play and TitleScreen.Quit.
wrong:
  - calls: # last in the build
      - *make
      - {tool: unity_edit, input: {path: *title, ops: [{op: add_scene, name: *title, index: 1}]}}
    answer: Done.
