tags: [build, multi-step]
project: ../projects/platformer
prompt: |
  The frog has a hurt clip that is never played. Give its Animator a state Hurt for it, which a new trigger Hit
  starts whatever the frog is doing. When the clip has played, it should go back to Idle.
check:
  shows:
    - file: &frog Assets/Animations/Frog.controller
      match:
        - 'Hit: trigger'
        - 'Hurt: Assets/Animations/FrogHurt.anim'
        - 'Hurt -> Idle at exit time'
        - 'Idle \(default\)'
        - 'Idle -> Hop when Speed > 0.1'
        - 'Hop -> Idle when Speed < 0.1'
        - 'Any State -> Hurt when Hit|(?s:Idle -> Hurt when Hit.*Hop -> Hurt when Hit)'
      reject: ['Hurt -> Idle.* when', '-> Hurt.* exit time']
  may_change:
    - {file: *frog}
reference:
  calls:
    - {tool: unity_show, input: {path: *frog}}
    - tool: unity_edit
      input:
        path: *frog
        ops:
          - &trigger {op: add_parameter, name: Hit, type: trigger}
          - &state {op: add_state, name: Hurt, motion: Assets/Animations/FrogHurt.anim}
          - {op: add_transition, from: Any State, to: Hurt, conditions: [Hit]}
          - &back {op: add_transition, from: Hurt, to: Idle}
  answer: Hit now starts Hurt from any state, and the frog then returns to Idle.
fair:
  - calls:
      - tool: unity_edit
        input:
          path: *frog
          ops: [*trigger, *state, *back, &idle {op: add_transition, from: Idle, to: Hurt, conditions: [Hit]}, {op: add_transition, from: Hop, to: Hurt, conditions: [Hit]}]
    answer: Done.
wrong:
  - calls: # a hopping frog feels nothing
      - {tool: unity_edit, input: {path: *frog, ops: [*trigger, *state, *back, *idle]}}
    answer: Done.
