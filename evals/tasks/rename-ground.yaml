tags: [edit, held-out, chinese]
project: ../../examples
prompt: 把 Arena 场景里的 Ground 改名为 Floor
check:
  objects:
    - {file: Assets/Scenes/Arena.unity, object: Floor, component: BoxCollider, count: 1}
  may_change:
    - {file: Assets/Scenes/Arena.unity, kind: renamed}
reference:
  calls:
    - tool: unity_edit
      input:
        path: Assets/Scenes/Arena.unity
        ops: [{op: set, object: Ground, property: m_Name, value: Floor}]
  answer: Assets/Scenes/Arena.unity 里的 Ground 已改名为 Floor。
wrong:
  - calls:
      - tool: unity_edit
        input:
          path: Assets/Scenes/Arena.unity
          ops: [{op: duplicate, object: Ground, name: Floor}]
    answer: 已改名为 Floor。
