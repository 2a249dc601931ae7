tags: [question, one-liner, chinese]
project: ../../examples
prompt: Crimson 这个材质是哪个预制体在用？
check:
  answer:
    match: ['enemy ?tank']
    reject:
      - lighttank|playerdriver
      - '((\w+/)*(enemytank|tank|turret)\.prefab([\s,，、和`*-]|and)+){2}(\w+/)*(enemytank|tank|turret)\.prefab' # all three in a row
      - 没有(任何)?预制体(在)?(使用|引用|用)
reference:
  calls:
    - {tool: unity_refs, input: {target: Crimson}}
  answer: Assets/Prefabs/EnemyTank.prefab 在用，挂在它的 MeshRenderer 上。
fair:
  - answer: Only EnemyTank, a variant of Tank.prefab that replaces Olive with it.
  - answer: EnemyTank.prefab。Tank.prefab 和 Turret.prefab 用的是 Olive。
wrong:
  - calls: # a search by name misses references by GUID
      - {tool: grep, input: {pattern: Crimson}}
    answer: 没有预制体使用 Crimson，只有材质文件本身出现了这个名字。
  - answer: Assets/Prefabs/EnemyTank.prefab、Assets/Prefabs/Tank.prefab、Assets/Prefabs/Turret.prefab
