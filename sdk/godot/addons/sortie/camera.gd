class_name SortieCamera
extends Camera3D
## A first-person camera, which also turns the player's input into the session's.
##
## It reads whichever of these actions the project has: sortie_forward, sortie_back, sortie_left,
## sortie_right, sortie_slot_1 to sortie_slot_4, and one for each button, whether Sortie's or the
## pack's, such as sortie_fire. With no agent of its own, it follows a player from above.

const _MOVES: Array[StringName] = [&"sortie_left", &"sortie_right", &"sortie_forward", &"sortie_back"]

@export var session: SortieSession
## Degrees for each pixel that the mouse moves.
@export var sensitivity := 0.12
## Turn it off while a menu or the chat has the input.
@export var controlled := true

## In Sortie's degrees.
var yaw := 0.0
var pitch := 0.0

var _slot := 0
var _buttons: Dictionary[StringName, int] = {}
var _pack_buttons: Dictionary[StringName, int] = {}


func _ready() -> void:
	# The input is read just before the session sends it.
	process_priority = session.process_priority - 1
	session.round_started.connect(_find_buttons)
	session.updated.connect(_place)


func _unhandled_input(event: InputEvent) -> void:
	var motion := event as InputEventMouseMotion
	if motion and controlled:
		yaw = wrapf(yaw - motion.screen_relative.x * sensitivity, -180, 180)
		pitch = clampf(pitch - motion.screen_relative.y * sensitivity, -89, 89)


func _process(_delta: float) -> void:
	var stick := Vector2.ZERO
	if controlled and _MOVES.all(InputMap.has_action):
		stick = Input.get_vector(_MOVES[0], _MOVES[1], _MOVES[2], _MOVES[3])
	var move := Vector3(stick.x, 0, stick.y).rotated(Vector3.UP, deg_to_rad(yaw + 180))
	for slot in 4:
		if _is_held("sortie_slot_%d" % (slot + 1)):
			_slot = slot
	session.input = {
		"move_x": move.x, "move_z": move.z, "yaw": yaw, "pitch": pitch, "weapon_slot": _slot,
		"buttons": _held(_buttons), "pack_buttons": _held(_pack_buttons),
	}


func _find_buttons() -> void:
	for constant in ClassDB.class_get_integer_constant_list(&"Sortie", true):
		if constant.begins_with("BUTTON_"):
			var action := "sortie_" + constant.trim_prefix("BUTTON_").to_lower()
			_buttons[action] = ClassDB.class_get_integer_constant(&"Sortie", constant)
	_pack_buttons.clear()
	for button in session.api.get_buttons():
		_pack_buttons["sortie_" + button.name] = button.bit


## A press counts even if it ended within the frame.
func _is_held(action: StringName) -> bool:
	return controlled and InputMap.has_action(action) and (
			Input.is_action_pressed(action) or Input.is_action_just_pressed(action))


func _held(buttons: Dictionary[StringName, int]) -> int:
	var mask := 0
	for action in buttons:
		if _is_held(action):
			mask |= buttons[action]
	return mask


func _place() -> void:
	var status := session.status
	var own := session.agent(status.agent)
	if own:
		if session.is_replay():
			yaw = own.yaw
			pitch = own.pitch
		global_position = status.eye
		global_rotation_degrees = Vector3(pitch + status.recoil_pitch, yaw + status.recoil_yaw + 180, 0)
		return
	for player in session.players:
		var followed := session.agent(player.agent)
		if followed:
			global_rotation_degrees = Vector3(-50, yaw + 180, 0)
			global_position = followed.position + Vector3.UP * followed.size.y + global_basis.z * 10
			return
