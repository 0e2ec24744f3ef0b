extends SceneTree
## Plays the sample through Godot's input system, and exits with 1 at the first thing that is amiss.
##
## usage: godot --script check/check.gd -- SERVER PACK_FOLDER SCREENSHOT_FOLDER
## The server plays salvage's horde, and is empty: autoplay alone would already have left the lobby.

const Game := preload("res://sample/game.gd")
const PATIENCE_MS := 90_000
## Salvage has no way to down a player at will, so the check of revives adds this rule.
const FELLING_RULE := """
on("message", "ping", function(player) player.agent:hurt(1000) end)
"""

var game: Game
var session: SortieSession
var screenshots: String
var failed := false


func _initialize() -> void:
	_run.call_deferred()


func _run() -> void:
	var arguments := OS.get_cmdline_user_args()
	screenshots = arguments[2]
	Engine.max_fps = 60
	# Drawing in software is slow, so only the frames that are saved are drawn.
	RenderingServer.render_loop_enabled = false
	game = (load("res://sample/game.tscn") as PackedScene).instantiate()
	root.add_child(game)
	session = game.session
	await screenshot("menu")
	await check_errors()
	await check_online(arguments[0])
	await check_replay(await check_offline())
	await check_revive(arguments[1])
	if not failed:
		print("every check passed")
		quit()


func check_errors() -> void:
	expect(not session.join({"adress": "x"}) and "no option 'adress'" in session.error, "a misspelt option is named")
	expect(not session.join({"ticket": PackedByteArray([1])}) and "16 bytes" in session.error, "a short key is refused")
	expect(not session.host({"seats": "many"}) and "wrong type" in session.error, "a wrong type is refused")
	expect(not session.open_replay("user://absent.replay") and "absent" in session.error, "a missing replay is named")
	await until(shows.bind(game.get_node("%Notice"), "absent"), "the menu shows the error")


func check_online(address: String) -> void:
	await click(game.get_node("%Address"))
	await type(address)
	await click(game.get_node("%Join"))
	await until(has_agent, "it joins the server")
	var mate := SortieSession.new()
	root.add_child(mate)
	mate.join({"address": address, "name": "Wren", "loadout": "medic"})
	await until(mate.is_playing, "a teammate joins")
	mate.send("ready", {"ready": true})
	mate.say("Ramp drops when you are ready [b]")
	await until(shows.bind(hud("Chat"), "Wren: Ramp drops when you are ready [b]"), "it shows her chat as plain text")
	var heard: Array[String] = []
	mate.chat_received.connect(func(sender: String, text: String) -> void: heard.append(sender + ": " + text))
	await tap(KEY_ENTER)
	await type("On my way")
	await tap(KEY_ENTER)
	await until(func() -> bool: return "Ranger: On my way" in heard, "she hears what is typed")
	mate.message_received.connect(func(_message: String, _fields: Dictionary) -> void: mate.say("Crawlers, dead ahead"))
	# She keeps ahead and to the left, where the screenshots have her.
	mate.updated.connect(func() -> void:
		if has_agent() and not game.hud.in_lobby():
			var inside := mate.status.eye.x < -36
			var way := (Vector3(-34, 0, -0.8) if inside else Vector3(-22.5, 0, -2.4)) - mate.status.eye
			mate.input = {"move_x": clampf(way.x, -1, 1), "move_z": clampf(way.z, -1, 1), "yaw": 70})
	await play("online", "Wren", 11)
	mate.free()
	await tap(KEY_ESCAPE)


## Returns the score at the end.
func check_offline() -> int:
	await click(game.get_node("%Horde"))
	await click(game.get_node("%Offline"))
	await until(has_agent, "it hosts a match")
	var mates := session.players.filter(func(player: SortiePlayer) -> bool: return player.autoplay)
	expect(not mates.is_empty(), "autoplay holds seats")
	await play("offline", mates[0].name, 18)
	paused = true
	var tick := session.status.tick
	var score: int = session.variable("score")
	for frame in 30:
		await process_frame
	paused = false
	await until(func() -> bool: return session.status.tick > tick, "the match goes on after a pause")
	expect(session.status.tick - tick < 20, "it stood still while the tree was paused")
	await tap(KEY_ESCAPE)
	return score


## It fires at enemies within [param reach] metres.
func play(label: String, teammate: String, reach: float) -> void:
	await tap(KEY_1)
	await until(func() -> bool: return session.status.weapon == "carbine", "it chooses the trooper")
	await until(shows.bind(hud("Objectives"), "ready up"), "it shows the objective")
	await until(shows.bind(hud("Team"), teammate), "it shows " + teammate + " in the team")
	await screenshot(label + "-lobby")
	await tap(KEY_F)
	await until(func() -> bool: return not game.hud.in_lobby(), "it readies up, and the ramp opens")

	var start := game.camera.position
	key(KEY_W, true)
	await until(func() -> bool:
		var here := game.camera.position
		look_at_point(Vector3(-36 if here.x < -38 else -20, here.y, 0.6))
		return here.x > -28, "it walks out of the dropship")
	key(KEY_W, false)
	expect(game.camera.position.distance_to(start) > 10, "the camera went with it")

	await tap(KEY_X)
	await until(shows.bind(hud("Floating"), "Ranger: here!"), "its ping comes back as a message")
	await until(func() -> bool: return aim(22), "an enemy comes")
	await tap(KEY_Q)
	await until(shows.bind(hud("Vitals"), "Overdrive"), "it uses an ability")
	expect(shows(hud("Abilities"), " s"), "it shows the cooldown")
	var seen := {}
	await until(func() -> bool:
		mouse_button(aim(reach), root.size / 2)
		for number: Label in hud("Floating").get_children():
			seen["damage"] = seen.get("damage", false) or number.text.is_valid_int()
		seen["ammo"] = seen.get("ammo", false) or (session.status.loaded < 30 and shows(hud("Weapon"), "%d / 30" % session.status.loaded))
		return own().kills > 0, "it kills")
	expect(seen["damage"] and seen["ammo"], "it showed damage numbers and spent rounds")
	await until(shows.bind(hud("Feed"), "Ranger  [Carbine]"), "the kill is in the feed")
	await screenshot(label)
	mouse_button(false, root.size / 2)

	await until(func() -> bool:
		var score: int = session.variable("score")
		return score > 0 and hud("Score").text == str(score), "it shows the score")
	expect(shows(hud("Vitals"), str(ceili(session.status.health))), "it shows its health")
	key(KEY_TAB, true)
	await until(shows.bind(hud("Scoreboard"), teammate), "the scoreboard names " + teammate)
	await screenshot(label + "-scoreboard")
	key(KEY_TAB, false)


func check_replay(score: int) -> void:
	await click(game.get_node("%Watch"))
	await until(func() -> bool: return session.is_replay() and session.is_playing(), "it opens the replay")
	await click(game.get_node("%Pause"))
	await click(game.get_node("%Time"), 0.999)
	await until(func() -> bool: return session.status.seconds > session.status.replay_seconds - 0.5, "it seeks to the end")
	expect(int(hud("Score").text) >= score, "the score there is the match's")
	await screenshot("replay")
	await click(game.get_node("%Follow"))
	await until(func() -> bool: return has_agent() and own().name == "Ranger", "it follows the player")
	expect(own().kills > 0 and game.camera.position.x > -30, "they are outside, with their kill")
	await screenshot("replay-first-person")
	await click(game.get_node("%Time"), 0.1)
	await until(func() -> bool: return session.status.seconds < 0.2 * session.status.replay_seconds, "it seeks back")
	expect(hud("Score").text == "0" and game.camera.position.x < -38, "they are in the dropship, with no score")
	var seconds := session.status.seconds
	await click(game.get_node("%Pause"))
	await until(func() -> bool: return session.status.seconds > seconds + 0.5, "it plays on")
	print("replay: ", game.replay)
	await tap(KEY_ESCAPE)


## This also hosts a pack from memory, and carries a teammate's datagrams itself.
func check_revive(pack_folder: String) -> void:
	var files := read_folder(pack_folder, "")
	files["rules/pings.lua"] = FELLING_RULE.to_utf8_buffer()
	expect(session.host({"files": files}, {"name": "Ranger"}), "it hosts a pack from memory")
	await until(has_agent, "it joins that")
	var mate := SortieSession.new()
	root.add_child(mate)
	mate.join({"own_transport": true, "name": "Wren"})
	mate.updated.connect(carry_datagrams.bind(mate))
	await until(func() -> bool: return mate.is_playing() and mate.status.agent != 0, "a teammate joins over the game's own transport")
	mate.send("ping", {"at": Vector3.ZERO})
	await until(shows.bind(hud("Team"), "Down"), "it shows that she is down")
	await until(func() -> bool: return session.agent(mate.status.agent) != null, "she is drawn")
	key(KEY_E, true)
	await until(func() -> bool:
		var place := session.agent(mate.status.agent).position
		look_at_point(place + Vector3.UP * 0.6)
		key(KEY_W, own().task == 0)
		return own().task_progress > 0.3, "it begins to revive her")
	expect(shows(hud("Task"), "Reviving Wren"), "it shows the progress")
	await screenshot("revive")
	await until(func() -> bool: return own().revives == 1, "she is revived")
	key(KEY_E, false)
	mate.free()
	await tap(KEY_ESCAPE)


func carry_datagrams(mate: SortieSession) -> void:
	var sent := mate.api.take_datagram()
	while not sent.is_empty():
		session.api.host_give_datagram(7, sent)
		sent = mate.api.take_datagram()
	var answer := session.api.host_take_datagram()
	while not answer.is_empty():
		mate.api.give_datagram(answer[1])
		answer = session.api.host_take_datagram()


func read_folder(folder: String, under: String) -> Dictionary:
	var files := {}
	for file in DirAccess.get_files_at(folder.path_join(under)):
		files[under.path_join(file)] = FileAccess.get_file_as_bytes(folder.path_join(under).path_join(file))
	for child in DirAccess.get_directories_at(folder.path_join(under)):
		files.merge(read_folder(folder, under.path_join(child)))
	return files


func has_agent() -> bool:
	return session.is_playing() and session.status.agent != 0


func own() -> SortiePlayer:
	return session.player_in(session.status.seat)


func hud(part: String) -> Control:
	return game.hud.get_node("%" + part)


## Whether a label that can be seen, in or under the node, has that text in it.
func shows(node: Node, text: String) -> bool:
	var label := node as Label
	if label:
		return label.is_visible_in_tree() and text in label.text
	return node.get_children().any(shows.bind(text))


## Turns to the nearest enemy, if there is one within that many metres.
func aim(reach: float) -> bool:
	var target: SortieEntity = null
	for entity in session.entities:
		var distance := entity.position.distance_to(game.camera.position)
		if entity.kind == Sortie.ENTITY_AGENT and entity.team == Sortie.TEAM_ENEMIES and distance < reach:
			target = entity
			reach = distance
	if target:
		look_at_point(target.position + Vector3.UP * target.size.y * 0.65 + target.velocity * reach / 90)
	return target != null


func look_at_point(point: Vector3) -> void:
	var way := (point - game.camera.position).normalized()
	var turn := wrapf(rad_to_deg(atan2(way.x, way.z)) - game.camera.yaw, -180, 180)
	var lift := rad_to_deg(asin(way.y)) - game.camera.pitch - session.status.recoil_pitch
	var motion := InputEventMouseMotion.new()
	motion.position = root.size / 2
	motion.screen_relative = -Vector2(turn, lift) / game.camera.sensitivity
	send(motion)


func send(event: InputEvent) -> void:
	Input.parse_input_event(event)
	Input.flush_buffered_events()


func key(code: Key, pressed: bool, unicode := 0) -> void:
	var event := InputEventKey.new()
	event.keycode = code
	event.physical_keycode = code
	event.unicode = unicode
	event.pressed = pressed
	send(event)


func tap(code: Key, unicode := 0) -> void:
	for pressed: bool in [true, false]:
		key(code, pressed, unicode)
		await process_frame


func type(text: String) -> void:
	for letter in text:
		await tap(KEY_NONE, letter.unicode_at(0))


func mouse_button(pressed: bool, at: Vector2) -> void:
	var event := InputEventMouseButton.new()
	event.button_index = MOUSE_BUTTON_LEFT
	event.pressed = pressed
	event.position = at
	send(event)


func click(control: Control, along := 0.5) -> void:
	await process_frame
	var at := root.get_final_transform() * (control.global_position + control.size * Vector2(along, 0.5))
	var motion := InputEventMouseMotion.new()
	motion.position = at
	send(motion)
	for pressed: bool in [true, false]:
		mouse_button(pressed, at)
		await process_frame


func screenshot(title: String) -> void:
	await process_frame
	RenderingServer.force_draw()
	var image := root.get_texture().get_image()
	var colours := {}
	for row in range(0, image.get_height(), 8):
		for column in range(0, image.get_width(), 8):
			colours[image.get_pixel(column, row)] = true
	expect(colours.size() > 50 and image.save_png(screenshots.path_join(title + ".png")) == OK, "it draws " + title + ".png")


func until(condition: Callable, what: String) -> void:
	var deadline := Time.get_ticks_msec() + PATIENCE_MS
	while not condition.call():
		if Time.get_ticks_msec() > deadline:
			await screenshot("failure")
			expect(false, what)
		await process_frame
	expect(true, what)


func expect(holds: bool, what: String) -> void:
	if failed:
		return
	print("ok: " if holds else "FAILED: ", what)
	if not holds:
		failed = true
		printerr("the session's last error: ", session.error)
		quit(1)
