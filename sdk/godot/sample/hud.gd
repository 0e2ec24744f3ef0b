extends Control
## Shows the session's figures. Every name and line of chat goes into a Label, as plain text.

const ACCENT := Color("ffa630")
const ALLY := Color("6fe0d0")
const HARM := Color("ff5a5a")
const METER := preload("meter.tscn")
const FEED_LINES := 5

@export var session: SortieSession
@export var camera: Camera3D

var _hit_marker := 0.0
var _blows := 0


static func key_of(button: String) -> String:
	var events := InputMap.action_get_events("sortie_" + button)
	return OS.get_keycode_string((events[0] as InputEventKey).physical_keycode)


func _ready() -> void:
	session.updated.connect(_update)
	session.agent_died.connect(_show_death)
	session.damage_dealt.connect(_show_damage)
	session.chat_received.connect(func(sender: String, text: String) -> void:
		_add_line(%Chat, "%s: %s" % [sender, text], Color.WHITE))
	session.message_received.connect(_show_message)
	session.round_started.connect(func() -> void:
		for line in %Feed.get_children() + %Chat.get_children() + %Floating.get_children():
			line.queue_free())


func _draw() -> void:
	if not session.is_playing() or session.status.agent == 0:
		return
	var gap := 6 + 4 * session.status.bloom
	for arm: Vector2 in [Vector2.UP, Vector2.DOWN, Vector2.LEFT, Vector2.RIGHT]:
		draw_line(size / 2 + arm * gap, size / 2 + arm * (gap + 7), Color.WHITE, 2)
		var slant := arm.rotated(PI / 4)
		draw_line(size / 2 + slant * 11, size / 2 + slant * 19, Color(ACCENT, _hit_marker), 2, true)


func _update() -> void:
	if not session.is_playing():
		return
	var status := session.status
	var wave: int = session.variable("wave", 0, 0)
	%Score.text = str(session.variable("score", 0, 0))
	%Stage.text = ("WAVE %d   ·   " % wave if wave > 0 else "") + "%d RESPAWNS" % status.respawns_left
	%Scoreboard.visible = Input.is_action_pressed("scoreboard") or status.outcome != Sortie.OUTCOME_RUNNING
	%Own.visible = status.agent != 0
	%Prompt.text = _prompt()
	%Prompt.visible = not %Prompt.text.is_empty()
	_show_own(status)
	_show_objectives()
	_show_team()
	_show_tags()
	if %Scoreboard.visible:
		_show_scoreboard()
	_hit_marker = move_toward(_hit_marker, 0, 3 * get_process_delta_time())
	%Hurt.modulate.a = move_toward(%Hurt.modulate.a, 0, 2 * get_process_delta_time())
	queue_redraw()


func _show_own(status: SortieStatus) -> void:
	var rows: Array[Array] = []
	for effect in session.api.get_effects(status.agent):
		var left := "%d s" % ceili(effect.seconds_left) if effect.seconds_left >= 0 else "×%d" % effect.stacks
		rows.append([effect.name.capitalize(), left, -1, ACCENT])
	if status.max_shield > 0:
		rows.append(["Shield", ceili(status.shield), status.shield / status.max_shield, Color.SKY_BLUE])
	var health := status.health / maxf(status.max_health, 1)
	rows.append(["Health", ceili(status.health), health, ALLY if health > 0.3 else HARM])
	_fill(%Vitals, rows)

	rows = []
	for ability in session.api.get_abilities():
		var value := "×%d" % ability.charges if ability.charges > 0 else "%.1f s" % ability.cooldown_left
		rows.append(["[%s] %s" % [key_of(ability.button), ability.name.capitalize()], value,
				1 - ability.cooldown_left / maxf(ability.cooldown, 0.01), ACCENT if ability.charges else Color.GRAY])
	_fill(%Abilities, rows)

	rows = []
	for slot: SortieSlot in session.api.get_slots().slice(status.weapon_slot, status.weapon_slot + 1):
		if status.reload_progress > 0:
			rows.append([slot.weapon.capitalize(), "Reloading", status.reload_progress, ACCENT])
		elif slot.magazine > 0:
			rows.append([slot.weapon.capitalize(), "%d / %d" % [slot.loaded, slot.magazine], float(slot.loaded) / slot.magazine, Color.WHITE])
		else:
			rows.append([slot.weapon.capitalize(), "Heat", slot.heat, HARM if slot.overheated else ACCENT])
	_fill(%Weapon, rows)


func _show_objectives() -> void:
	var rows: Array[Array] = []
	for goal in session.api.get_objectives():
		if goal.state != Sortie.OBJECTIVE_ACTIVE:
			continue
		var value := "%d / %d" % [goal.done, goal.total] if goal.total > 0 else ""
		if goal.total == 1:
			value = "%d%%" % (100 * goal.done)
		if goal.seconds_left >= 0:
			value = "%d s" % ceili(goal.seconds_left)
		rows.append([goal.text, value, goal.done / goal.total if goal.total > 0 else -1.0, ACCENT])
	_fill(%Objectives, rows)


func _show_team() -> void:
	var team: Array[Array] = []
	var task: Array[Array] = []
	for player in session.players:
		var agent := session.agent(player.agent)
		if player.index == session.status.player:
			if player.task:
				var downed := session.agent(player.task)
				var patient := session.player_in(downed.seat) if downed else null
				var doing := "Reviving " + patient.name if patient else "Using"
				task.append([doing, "%d%%" % (100 * player.task_progress), player.task_progress, ALLY])
		elif player.bleed_out >= 0:
			team.append([player.name, "Down, %d s" % ceili(player.bleed_out), 0, HARM])
		elif agent:
			team.append([player.name, agent.definition.capitalize(), agent.health, ALLY])
	_fill(%Team, team)
	_fill(%Task, task)


## Names over teammates, and distances over objectives.
func _show_tags() -> void:
	var tags: Array[Array] = []
	for player in session.players:
		var agent := session.agent(player.agent)
		if agent and agent.id != session.status.agent:
			tags.append([player.name, agent.position + Vector3.UP * agent.size.y, ALLY])
	for goal in session.api.get_objectives():
		if goal.state == Sortie.OBJECTIVE_ACTIVE and goal.task != "none":
			var metres := camera.global_position.distance_to(goal.position)
			tags.append(["%s  %d m" % [goal.task.to_upper(), metres], goal.position + Vector3.UP * 2, ACCENT])
	_resize(%Tags, tags.size(), Label.new)
	for index in tags.size():
		var label: Label = %Tags.get_child(index)
		label.text = tags[index][0]
		label.modulate = tags[index][2]
		_pin(14, label, tags[index][1])


func _show_scoreboard() -> void:
	var cells: Array = ["DIVER", "CLASS", "KILLS", "DEATHS", "REVIVES", "DAMAGE"]
	var colours: Array[Color] = [Color.DARK_GRAY]
	for player in session.players:
		if not player.present and not player.human:
			continue
		cells += [player.name, player.loadout.capitalize(), player.kills, player.deaths, player.revives, roundi(player.damage_dealt)]
		colours.append(ACCENT if player.index == session.status.player else Color.WHITE if player.present else Color.GRAY)
	%Outcome.text = ["THE CREW", "SALVAGED", "LOST WITH ALL HANDS"][session.status.outcome]
	_resize(%Table, cells.size(), Label.new)
	for index in cells.size():
		var label: Label = %Table.get_child(index)
		label.text = str(cells[index])
		label.modulate = colours[floori(index / 6.0)]
		label.horizontal_alignment = HORIZONTAL_ALIGNMENT_LEFT if index % 6 < 2 else HORIZONTAL_ALIGNMENT_RIGHT


func _prompt() -> String:
	if session.is_replay() or session.status.player < 0:
		return ""
	for player in session.players:
		if player.index == session.status.player and player.bleed_out >= 0:
			return "You are down. A teammate has %d s to revive you." % ceili(player.bleed_out)
		if player.index == session.status.player and player.respawn >= 0:
			return "Back in %d s" % ceili(player.respawn)
	if not session.variable("ready", session.status.player, false) and in_lobby():
		return "[1] Trooper     [2] Engineer     [3] Medic          [F] Ready"
	var offers: PackedStringArray = []
	for offer: String in session.variable("offers", session.status.player, []):
		offers.append("[%d] %s" % [offers.size() + 1, offer.capitalize()])
	return "     ".join(offers)


func in_lobby() -> bool:
	return session.api.get_objectives().any(func(goal: SortieObjective) -> bool: return goal.name == "lobby")


func _show_death(death: SortieEvent) -> void:
	var killer := session.player_in(death.subject_seat)
	var victim := session.player_in(death.object_seat)
	var means := (death.weapon if death.weapon else death.text).capitalize()
	var line := "%s  [%s]  %s" % [killer.name if killer else "", means, victim.name if victim else death.name.capitalize()]
	var own := killer != null and killer.index == session.status.player
	_add_line(%Feed, line.strip_edges(), HARM if victim else ACCENT if own else Color.WHITE)


func _show_damage(damage: SortieEvent) -> void:
	if damage.object == session.status.agent:
		%Hurt.modulate.a = 1.0
		return
	_hit_marker = 1
	# The numbers take three places in turn, so that those of a burst do not overlap.
	_blows += 1
	var aside := camera.global_basis.x * (1 + 0.07 * (_blows % 3) * camera.global_position.distance_to(damage.position))
	_float(str(roundi(damage.value)), damage.position + Vector3.UP * 0.6 + aside, 0.9, Color("ffe66b"))


func _show_message(message: String, fields: Dictionary) -> void:
	if message == "pinged":
		_float("%s: here!" % fields["by"], fields["at"], 4, ALLY)


func _float(text: String, at: Vector3, seconds: float, colour: Color) -> void:
	var label := Label.new()
	label.text = text
	label.modulate = colour
	label.add_theme_font_size_override("font_size", 22)
	%Floating.add_child(label)
	_pin(20, label, at)
	var tween := label.create_tween()
	tween.tween_method(_pin.bind(label, at), 20.0, 90.0, seconds)
	tween.tween_callback(label.queue_free)


## Puts a label that many pixels above a place in the world.
func _pin(rise: float, label: Label, at: Vector3) -> void:
	label.visible = not camera.is_position_behind(at)
	if label.visible:
		label.position = camera.unproject_position(at) - label.get_minimum_size() / 2 + Vector2.UP * rise


func _add_line(list: Control, text: String, colour: Color) -> void:
	var label := Label.new()
	label.text = text
	label.theme_type_variation = &"Line"
	label.add_theme_color_override("font_color", colour)
	label.size_flags_horizontal = SIZE_SHRINK_END if list == %Feed else SIZE_SHRINK_BEGIN
	list.add_child(label)
	if list.get_child_count() > FEED_LINES:
		list.get_child(0).free()
	label.create_tween().tween_callback(label.queue_free).set_delay(12)


## Each row is a meter's title, value, share and colour. A negative share has no bar.
func _fill(list: Control, rows: Array[Array]) -> void:
	_resize(list, rows.size(), METER.instantiate)
	for index in rows.size():
		var meter := list.get_child(index)
		meter.get_node("%Title").text = rows[index][0]
		meter.get_node("%Value").text = str(rows[index][1])
		meter.get_node("%Value").modulate = rows[index][3]
		var bar: ProgressBar = meter.get_node("%Bar")
		bar.visible = rows[index][2] >= 0
		bar.value = rows[index][2]
		bar.modulate = rows[index][3]


static func _resize(parent: Node, count: int, make: Callable) -> void:
	while parent.get_child_count() < count:
		parent.add_child(make.call())
	while parent.get_child_count() > count:
		parent.get_child(-1).free()
