tags: [edit, multi-step]
project: ../projects/dungeon
prompt: |
  The Materials folder has leftovers from prototyping. Delete the materials that the game doesn't use, and keep all the others.
check:
  files:
    - {file: "Assets/**/{Moss,Lava}.mat", gone: true}
  may_change:
    - {file: "Assets/Materials/{Moss,Lava}.mat", kind: removed}
reference:
  calls:
    - {tool: glob, input: {pattern: "Assets/Materials/**/*.mat"}}
    - {tool: unity_refs, input: {target: Assets/Materials}}
    - {tool: grep, input: {pattern: 'Resources\.Load'}}
    - &moss {tool: delete, input: {path: Assets/Materials/Moss.mat}}
    - &lava {tool: delete, input: {path: Assets/Materials/Lava.mat}}
  answer: I deleted Moss and Lava. No asset refers to Wounded, but Enemy.cs loads it by name, so it stays.
wrong:
  - calls: # loaded by name
      - *moss
      - *lava
      - {tool: delete, input: {path: Assets/Materials/Resources/Wounded.mat, force: true}}
    answer: I deleted Moss, Lava and Wounded, which nothing refers to.
