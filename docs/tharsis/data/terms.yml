terms:
  ability:
    aliases: [ability, abilities]
    text: Something particular that you can do, such as lock-picking or tracking. Its efficacy says how well.
  blind-fighting:
    aliases: [blind fighting]
    text: Training that lessens the attack penalty for being Blind.
  blow:
    aliases: [blow, blows]
    text: The damage from an attack that hits.
    notes: [end-of-round]
  check:
    aliases: [check, checks]
    text: >-
      A roll to see whether you manage something: {{ check_die }} plus your modifier and any bonuses,
      against a DC.
  contest:
    aliases: [contest, contests]
    text: Two sides with opposed aims each make a check, and the larger total gets its way.
  dc:
    name: DC
    aliases: [DCs, difficulty]
    text: The total that a check or save has to reach. The storyteller sets it.
    notes: [check-dcs]
  defense:
    text: How well you are protected from attacks. Some conditions lower it.
    notes: [attack-roll, combat-numbers]
  efficacy:
    aliases: [efficacy]
    text: >-
      How good you are at an ability. Every full {{ efficacy_per_point }} points add 1 to a check or
      attack that the ability fits.
  guards:
    aliases: [guards]
    mentions: exact
    text: Defences that stop counting while you are Asleep or Stunned.
    notes: [combat-numbers]
  health:
    aliases: [health, HP, hit points]
    text: The pool that damage comes out of. Constitution speeds its recovery.
    notes: [pools]
  help:
    mentions: false
    text: Something in your favour, such as good tools or a friend's hand. It adds {{ help_bonus }} to a check.
    notes: [helps-add-up]
  hindrance:
    aliases: [hindrance, hindrances]
    text: Something against you, such as haste or a storm. It takes {{ hindrance_penalty }} off a check.
    notes: [helps-add-up]
  modifier:
    aliases: [modifier, modifiers]
    text: What one of your scores adds to a roll, or takes off it.
    notes: [modifier-formula]
  natural:
    aliases: [natural, naturals]
    text: >-
      The number on the die before anything is added. A natural {{ best_natural }} succeeds at
      anything possible, and a natural {{ worst_natural }} always fails.
  practice-tick:
    aliases: [practice tick]
    text: A mark of progress that an ability earns when it takes part in a natural {{ best_natural }}.
    notes: [missing-pages]
  reverence:
    aliases: [reverence]
    text: A priest's gift that multiplies recovery by {{ reverence_factor }}.
    notes: [reverence-and-comfort]
  saving-throw:
    aliases: [saving throw, save, saves]
    text: A check to resist something. Success avoids the effect or, if it is damage, cuts it to {{ saved_damage_share }}.
  score:
    aliases: [score, scores]
    text: >-
      One of the {{ score_count }} measures of a character's raw talent, among them strength,
      dexterity, constitution and wisdom.
    notes: [unnamed-scores]
  stamina:
    aliases: [stamina]
    text: A pool that some abilities are paid from. Dexterity speeds its recovery.
  storyteller:
    aliases: [storyteller, game master]
    text: The player who runs the world, sets each DC and makes the calls that the rules leave open.
  willpower:
    aliases: [willpower]
    text: The third pool, beside health and stamina. Wisdom speeds its recovery.
