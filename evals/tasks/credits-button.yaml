tags: [edit, multi-step]
project: ../projects/dungeon
prompt: |
  The main menu has credits but no way to open them. Add a button named CreditsButton between Start and Quit,
  made like the other two. It should say "Credits" and call the method that the menu script already has for this.
check:
  values:
    - {file: &menu Assets/Scenes/Menu.unity, object: Canvas/Buttons/CreditsButton/Label, component: Text, property: m_Text, is: Credits}
    - {file: *menu, object: Canvas/Buttons/CreditsButton, component: Button, property: m_OnClick, is: Menu (MainMenu).ShowCredits()}
  objects:
    - {file: *menu, object: "Canvas/Buttons/*", prefab: Assets/Prefabs/MenuButton.prefab, count: 3}
    - {file: *menu, object: "Canvas/Buttons/*", order: [StartButton, CreditsButton, QuitButton], count: 3}
  may_change:
    - {file: *menu, object: Canvas/Buttons/CreditsButton, kind: added}
reference:
  calls:
    - {tool: unity_show, input: {path: *menu}}
    - {tool: read, input: {path: Assets/Scripts/MainMenu.cs}}
    - tool: unity_edit
      input:
        path: *menu
        ops:
          - {op: instantiate, prefab: Assets/Prefabs/MenuButton.prefab, name: CreditsButton, parent: Canvas/Buttons, index: 1}
          - &label {op: set, object: CreditsButton/Label, component: Text, property: m_Text, value: Credits}
          - &listener {op: add_listener, object: CreditsButton, component: Button, property: m_OnClick, target: Menu, method: MainMenu.ShowCredits}
  answer: CreditsButton now stands between Start and Quit, and calls MainMenu.ShowCredits.
fair:
  - calls:
      - tool: unity_edit
        input:
          path: *menu
          ops:
            - &copy {op: duplicate, object: StartButton, name: CreditsButton, index: 1}
            - *label
            - {op: set, object: CreditsButton, component: Button, property: "m_OnClick.m_PersistentCalls.m_Calls[0].m_MethodName", value: ShowCredits}
    answer: Added.
wrong:
  - calls: # the copy still starts the game
      - {tool: unity_edit, input: {path: *menu, ops: [*copy, *label, *listener]}}
    answer: Added.
  - calls: # below Quit
      - tool: unity_edit
        input:
          path: *menu
          ops: [{op: instantiate, prefab: Assets/Prefabs/MenuButton.prefab, name: CreditsButton, parent: Canvas/Buttons}, *label, *listener]
    answer: Added.
