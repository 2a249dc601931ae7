tags: [refactor, multi-step, project-wide]
project: ../projects/dungeon
prompt: Rename Enemy.hp to maxHealth everywhere, assets included. I don't want a FormerlySerializedAs left behind.
check:
  files:
    - {file: "Assets/Scripts/*.cs", match: ['int maxHealth', 'enemy\.maxHealth'], reject: ['\bhp\b', FormerlySerializedAs]}
    - {file: "Assets/**/*.{unity,prefab}", reject: ['\bhp\b']}
  values:
    - {file: Assets/Prefabs/BigSlime.prefab, object: BigSlime, component: Enemy, property: maxHealth, is: 75}
    - {file: Assets/Scenes/Cave.unity, object: Enemies/Runt, component: Enemy, property: maxHealth, is: 5}
    - {file: Assets/Scenes/Crypt.unity, object: Enemies/Lurker, component: Enemy, property: maxHealth, is: 35}
  may_change:
    - {file: "Assets/Scripts/{Enemy,Spikes}.cs"}
    - {file: "Assets/{Prefabs,Scenes}/*", component: Enemy, property: "{hp,maxHealth}"}
reference:
  calls: [{tool: unity_edit, input: {ops: [{op: rename, target: Enemy.hp, name: maxHealth}]}}]
  answer: Enemy.hp is now maxHealth, in the scripts, the prefabs and the scenes.
wrong:
  - calls: # the values are left behind
      - {tool: edit, input: {path: Assets/Scripts/Enemy.cs, old: hp, new: maxHealth, all: true}}
      - {tool: edit, input: {path: Assets/Scripts/Spikes.cs, old: enemy.hp, new: enemy.maxHealth}}
    answer: Done.
