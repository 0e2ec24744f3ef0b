extends Node
## The menu, the keys and the pack's messages. The rules are all in the salvage pack.

const Hud := preload("hud.gd")
const REPLAYS := "user://replays"
const CLASSES: Array[String] = ["trooper", "engineer", "medic"]
const KEYS: Dictionary[String, Key] = {
	"sortie_forward": KEY_W, "sortie_back": KEY_S, "sortie_left": KEY_A, "sortie_right": KEY_D,
	"sortie_jump": KEY_SPACE, "sortie_sprint": KEY_SHIFT, "sortie_crouch": KEY_CTRL,
	"sortie_dash": KEY_ALT, "sortie_reload": KEY_R, "sortie_melee": KEY_V, "sortie_use": KEY_E,
	"sortie_gadget": KEY_G, "sortie_boost": KEY_Q, "scoreboard": KEY_TAB,
}

var replay := ""

@onready var session: SortieSession = $Session
@onready var camera: SortieCamera = $Camera
@onready var hud: Hud = $Hud
@onready var _say: LineEdit = $Hud/%Say


func _ready() -> void:
	for action in KEYS:
		var key := InputEventKey.new()
		key.physical_keycode = KEYS[action]
		_bind(action, key)
	var click := InputEventMouseButton.new()
	click.button_index = MOUSE_BUTTON_LEFT
	_bind("sortie_fire", click)

	%Join.pressed.connect(_join)
	%Offline.pressed.connect(_play_offline)
	%Watch.pressed.connect(_watch)
	%Time.value_changed.connect(func(seconds: float) -> void: session.api.replay_seek(seconds))
	%Pause.toggled.connect(func(paused: bool) -> void: session.api.replay_set_speed(0 if paused else 1))
	%Follow.toggled.connect(func(on: bool) -> void: session.api.replay_follow(_first_person() if on else -1))
	_say.text_submitted.connect(_end_chat)
	session.closed.connect(_show_menu)
	session.round_started.connect(_enter)
	session.updated.connect(_show_time)
	_show_menu("")


func _input(event: InputEvent) -> void:
	if event.is_action_pressed("ui_cancel"):
		if _say.visible:
			_end_chat("")
		else:
			_leave()


func _unhandled_key_input(event: InputEvent) -> void:
	if not camera.controlled or not event.is_pressed() or event.is_echo():
		return
	var key := (event as InputEventKey).physical_keycode
	match key:
		KEY_1, KEY_2, KEY_3 when hud.in_lobby():
			session.send("class", {"name": CLASSES[key - KEY_1]})
		KEY_1, KEY_2, KEY_3:
			session.send("pick", {"offer": key - KEY_0})
		KEY_F:
			session.send("ready", {"ready": true})
		KEY_X:
			session.send("ping", {"at": camera.position - camera.basis.z * 8})
		KEY_ENTER:
			camera.controlled = false
			_say.show()
			_say.grab_focus()


func _bind(action: String, event: InputEvent) -> void:
	InputMap.add_action(action)
	InputMap.action_add_event(action, event)


func _join() -> void:
	%Notice.text = "Joining…"
	session.join({"address": %Address.text, "name": %Name.text})


func _play_offline() -> void:
	session.host({
		"pack_template": "salvage", "bots": 3, "own_clock": true,
		"params": {"mode": "horde" if %Horde.button_pressed else "mission"},
		"replay_folder": ProjectSettings.globalize_path(REPLAYS),
	}, {"name": %Name.text})


func _watch() -> void:
	%Pause.set_pressed_no_signal(false)
	%Follow.set_pressed_no_signal(false)
	session.open_replay(replay)


func _enter() -> void:
	%Menu.hide()
	hud.show()
	%Replay.visible = session.is_replay()
	camera.controlled = not session.is_replay()
	camera.yaw = 90
	camera.pitch = 0
	Input.mouse_mode = Input.MOUSE_MODE_CAPTURED if camera.controlled else Input.MOUSE_MODE_VISIBLE


func _leave() -> void:
	var hosting := session.api.host_get_status()
	if hosting and hosting.replay:
		replay = hosting.replay
	session.leave()
	_show_menu("")


func _show_menu(notice: String) -> void:
	%Notice.text = notice
	%Watch.disabled = replay.is_empty()
	%Menu.show()
	%Replay.hide()
	hud.hide()
	_say.hide()
	camera.controlled = false
	Input.mouse_mode = Input.MOUSE_MODE_VISIBLE


func _end_chat(text: String) -> void:
	if text:
		session.say(text)
	_say.clear()
	_say.hide()
	camera.controlled = true


func _first_person() -> int:
	for player in session.players:
		if player.human:
			return player.seat
	return 0


func _show_time() -> void:
	if session.is_replay():
		%Time.max_value = session.status.replay_seconds
		%Time.set_value_no_signal(session.status.seconds)
		%Clock.text = "%.1f / %.1f s" % [session.status.seconds, session.status.replay_seconds]
