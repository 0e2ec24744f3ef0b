class_name SortieSession
extends Node
## A match on a server, a match hosted in this process, or a replay.
##
## It updates once a frame, before other nodes, and turns what happened into signals. Everything
## that can be drawn is read from [member api], whose calls are those of sortie.h.

## A level is ready to play. Whatever was made for the last round is stale.
signal round_started
## The match could not be opened, or the connection has ended.
signal closed(reason: String)
## [member status], [member entities] and [member players] are new.
signal updated
## Any event, including those that have a signal of their own.
signal event_received(event: SortieEvent)
signal agent_died(event: SortieEvent)
## This player dealt damage, or took it.
signal damage_dealt(event: SortieEvent)
signal chat_received(sender: String, text: String)
signal message_received(message: String, fields: Dictionary)

const _VALUE_FIELDS: Dictionary[int, String] = {
	TYPE_BOOL: "integer", TYPE_INT: "integer", TYPE_FLOAT: "number",
	TYPE_STRING: "text", TYPE_STRING_NAME: "text", TYPE_VECTOR3: "position",
}
const _VALUE_TYPES: Dictionary[int, int] = {
	TYPE_BOOL: Sortie.TYPE_BOOL, TYPE_INT: Sortie.TYPE_INTEGER, TYPE_FLOAT: Sortie.TYPE_NUMBER,
	TYPE_STRING: Sortie.TYPE_TEXT, TYPE_STRING_NAME: Sortie.TYPE_TEXT,
	TYPE_VECTOR3: Sortie.TYPE_POSITION,
}

var api := Sortie.new()
## What the player holds now, under the keys of sortie_input. A [SortieCamera] fills it.
var input: Dictionary = {}
## Null while nothing is open.
var status: SortieStatus
var entities: Array[SortieEntity] = []
var players: Array[SortiePlayer] = []
## Why the last call that returned false did so.
var error := ""

var _open := false
var _keeps_clock := false
var _round := 0


func _init() -> void:
	process_priority = -2


## Joins a server. The options are those of sortie_options, such as address and name.
func join(options: Dictionary) -> bool:
	leave()
	return _opened(api.join(options))


## Hosts a match, by the keys of sortie_host_options, and joins it with [param player]'s options.
## There, params is a Dictionary of values, and files one of bytes by path.
## With own_clock, the match stands still whenever this node is paused.
func host(options: Dictionary, player: Dictionary = {}) -> bool:
	leave()
	var rest := options.duplicate()
	var params: Array[String] = []
	var values: Dictionary = options.get("params", {})
	for key: String in values:
		params.append("%s=%s" % [key, values[key]])
	var files: Dictionary = options.get("files", {})
	rest.erase("params")
	rest.erase("files")
	_keeps_clock = true if options.get("own_clock") else false
	return _opened(api.host_open(rest, params, files) and api.join(player))


## Plays a replay, which [method Sortie.replay_seek] and its like then control.
func open_replay(path: String) -> bool:
	leave()
	if path.begins_with("res://"):
		return _opened(api.replay_open_bytes(FileAccess.get_file_as_bytes(path)))
	return _opened(api.replay_open(ProjectSettings.globalize_path(path)))


## Leaves the match, and ends it if it is hosted here.
func leave() -> void:
	api.close()
	_open = false
	_keeps_clock = false
	_round = 0
	status = null
	entities = []
	players = []


func is_playing() -> bool:
	return status != null and status.state == Sortie.STATE_PLAYING


func is_replay() -> bool:
	return status != null and status.replay_seconds > 0


## The agent with that id, or null if it is not in view.
func agent(id: int) -> SortieEntity:
	for entity in entities:
		if entity.id == id and entity.kind == Sortie.ENTITY_AGENT:
			return entity
	return null


## Whoever holds that seat, or null.
func player_in(seat: int) -> SortiePlayer:
	var found: SortiePlayer = null
	for player in players:
		if player.seat == seat and (found == null or player.present):
			found = player
	return found


## One of the pack's variables. [param subject] is a player's index or an entity's id, if the
## variable has that scope. A list is an Array, and one with no items gives [param fallback].
func variable(variable_name: String, subject := 0, fallback: Variant = null) -> Variant:
	var values := _fold(api.get_variable(variable_name, subject)).values()
	return fallback if values.is_empty() else values[0]


## Sends one of the pack's messages, as in [code]send("ready", {"ready": true})[/code].
func send(message: String, fields: Dictionary = {}) -> bool:
	var values: Array[Dictionary] = []
	for key: String in fields:
		for item: Variant in fields[key] if fields[key] is Array else [fields[key]]:
			var type := typeof(item)
			if type not in _VALUE_TYPES:
				error = "the field '%s' cannot be a %s" % [key, type_string(type)]
				return false
			values.append({"name": key, "type": _VALUE_TYPES[type], _VALUE_FIELDS[type]: item})
	return _noted(api.send_message(message, values))


func say(text: String) -> bool:
	return _noted(api.send_chat(text))


## The pack's definitions, under the keys that its TOML has.
func pack() -> Dictionary:
	return JSON.parse_string(api.get_json(Sortie.JSON_PACK)) if is_playing() else {}


## The level's markers, such as its lights and zones.
func markers() -> Array:
	return JSON.parse_string(api.get_json(Sortie.JSON_MARKERS)) if is_playing() else []


## What the level collides as, or else one door, wall or mover. It is null if there is no mesh.
func collision_mesh(kind := 0, id := 0) -> ArrayMesh:
	var corners := api.get_triangles(kind, id)
	if corners.is_empty():
		return null
	var surface := SurfaceTool.new()
	surface.begin(Mesh.PRIMITIVE_TRIANGLES)
	surface.set_smooth_group(-1)
	for corner in corners:
		surface.add_vertex(corner)
	surface.generate_normals()
	return surface.commit()


func _process(delta: float) -> void:
	if not _open:
		return
	if (_keeps_clock and not api.host_advance(minf(delta, 0.25))) or not api.update(input):
		_close(api.last_error())
		return
	status = api.get_status()
	if status.state == Sortie.STATE_CLOSED:
		_close(status.why_closed)
		return
	entities = api.get_entities()
	players = api.get_players()
	if is_playing() and status.round != _round:
		_round = status.round
		round_started.emit()
	var events := api.get_events()
	for index in events.size():
		# A handler may have left the match.
		if status:
			_announce(events[index], index)
	if status:
		updated.emit()


func _announce(event: SortieEvent, index: int) -> void:
	match event.kind:
		Sortie.EVENT_DEATH:
			agent_died.emit(event)
		Sortie.EVENT_DAMAGE:
			damage_dealt.emit(event)
		Sortie.EVENT_CHAT:
			chat_received.emit(event.name, event.text)
		Sortie.EVENT_MESSAGE:
			message_received.emit(event.name, _fold(api.get_fields(index)))
	if status:
		event_received.emit(event)


func _noted(succeeded: bool) -> bool:
	if not succeeded:
		error = api.last_error()
	return succeeded


func _opened(succeeded: bool) -> bool:
	_open = succeeded
	if not succeeded:
		_close(api.last_error())
	return succeeded


func _close(reason: String) -> void:
	leave()
	error = reason
	closed.emit(reason)


static func _fold(values: Array[SortieValue]) -> Dictionary:
	var fields := {}
	for value in values:
		if value.in_list:
			var list: Array = fields.get_or_add(value.name, [])
			list.append(_plain(value))
		else:
			fields[value.name] = _plain(value)
	return fields


static func _plain(value: SortieValue) -> Variant:
	match value.type:
		Sortie.TYPE_BOOL:
			return value.integer != 0
		Sortie.TYPE_NUMBER:
			return value.number
		Sortie.TYPE_TEXT:
			return value.text
		Sortie.TYPE_POSITION:
			return value.position
	return value.integer
