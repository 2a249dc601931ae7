tags: [edit, one-liner, chinese]
project: ../../examples
prompt: 把 Turret 预制体的转向速度改成 150
check:
  values:
    - {file: Assets/Prefabs/Turret.prefab, object: Turret, component: Turret, property: turnSpeed, is: 150}
  may_change:
    - {file: Assets/Prefabs/Turret.prefab, component: Turret, property: turnSpeed}
reference:
  calls:
    - {tool: unity_show, input: {path: Assets/Prefabs/Turret.prefab, object: Turret, component: Turret}}
    - tool: unity_edit
      input:
        path: Assets/Prefabs/Turret.prefab
        ops: [{op: set, object: Turret, component: Turret, property: turnSpeed, value: 150}]
  answer: 已把 Assets/Prefabs/Turret.prefab 的 turnSpeed 从 90 改成 150。
wrong:
  - calls: # the saved value wins over the script's default
      - {tool: read, input: {path: Assets/Scripts/Turret.cs}}
      - {tool: edit, input: {path: Assets/Scripts/Turret.cs, old: turnSpeed = 90, new: turnSpeed = 150}}
    answer: 已把转向速度改成 150。
