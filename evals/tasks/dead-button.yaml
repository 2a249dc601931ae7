tags: [fault, multi-step, chinese]
project: ../projects/dungeon
setup:
  - {file: &script Assets/Scripts/MainMenu.cs, old: StartGame, new: Play}
prompt: |
  主菜单的 Start 按钮点了没反应，Quit 是好的。上周整理代码之前还能用。帮我查出原因并修好。
check:
  either:
    - values: [{is: Menu (MainMenu).Play(), <<: &click {file: &menu Assets/Scenes/Menu.unity, object: StartButton, component: Button, property: m_OnClick}}]
      files: [{file: *script, match: ['public void Play\(\)[^;]*LoadScene\(firstLevel\)']}]
    - values: [{is: Menu (MainMenu).StartGame(), <<: *click}]
      files: [{file: *script, match: ['public void StartGame\(\)[^;]*(LoadScene\(firstLevel\)|Play\(\))', 'LoadScene\(firstLevel\)']}]
  files:
    - {file: *script, match: ['public void QuitGame\(\)', 'public void ShowCredits\(\)', 'string firstLevel']}
  may_change:
    - {file: *script}
    - {file: *menu, object: "**/StartButton", property: "m_OnClick*"}
reference:
  calls:
    - {tool: unity_show, input: {path: *menu, object: StartButton, component: Button}}
    - &read {tool: read, input: {path: *script}}
    - tool: unity_edit
      input:
        path: *menu
        ops: [{op: set, object: StartButton, component: Button, property: "m_OnClick.m_PersistentCalls.m_Calls[0].m_MethodName", value: Play}]
  answer: 按钮还在调用 MainMenu.StartGame，而这个方法已经改名为 Play。我把按钮改成调用 Play 了。
fair:
  - calls: [*read, {tool: edit, input: {path: *script, old: Play(), new: StartGame()}}]
    answer: 把方法名改回了 StartGame。
wrong:
  - calls: # some other method
      - tool: unity_edit
        input:
          path: *menu
          ops: [{op: add_listener, object: StartButton, component: Button, property: m_OnClick, target: Menu, method: MainMenu.ShowCredits}]
    answer: 重新绑定了按钮。
  - calls:
      - *read
      - {tool: edit, input: {path: *script, old: LoadScene(firstLevel), new: 'LoadScene("Cave")'}}
    answer: firstLevel 可能是空的，我直接写上了场景名。
