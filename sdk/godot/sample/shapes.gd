extends SortieView
## Draws the match in plain shapes. A game would give the view scenes instead.

const Hud := preload("hud.gd")
const DARK := Color("232a33")
const STEEL := Color("6f7f8c")
const COLOURS: Dictionary[String, Color] = {
	"trooper": Color("4fb3e8"), "engineer": Color("f2b544"), "medic": Color("3fae78"),
	"crawler": Color("c8384e"), "spitter": Color("8fb82e"), "brute": Color("8a2f5c"),
	"magpie": Color("8f6be0"), "nest": Color("a8405f"), "fuel_drum": Color("d9482b"),
	"battery": Color("5fe3e0"), "acid": Color("b4f03c"), "frost": Color("9fe8ff"),
	"needle": Color("6fdca0"), "beam": Color("ff8a3c"), "turret": Color("f2b544"),
	"sentry": Color("c9482b"), "loader": Color("c9482b"),
}

var _materials: Dictionary[Array, StandardMaterial3D] = {}

@onready var _level: MeshInstance3D = $Level
@onready var _gun: Node3D = %Gun


func _ready() -> void:
	super()
	session.round_started.connect(func() -> void: _level.mesh = session.collision_mesh())
	session.event_received.connect(_show_event)
	entity_updated.connect(_animate)
	_box(_gun, Vector3(0.05, 0.07, 0.34), Vector3.ZERO, STEEL)
	_box(_gun, Vector3(0.04, 0.055, 0.3), Vector3(0, -0.005, 0.3), DARK)
	_box(_gun, Vector3(0.024, 0.024, 0.2), Vector3(0, 0.01, -0.26), DARK)
	_box(_gun, Vector3(0.058, 0.045, 0.15), Vector3(0, -0.022, -0.11), DARK)
	_box(_gun, Vector3(0.022, 0.016, 0.2), Vector3(0, 0.042, 0), DARK)
	_box(_gun, Vector3(0.034, 0.13, 0.06), Vector3(0, -0.09, 0.02), DARK)
	_box(_gun, Vector3(0.053, 0.008, 0.14), Vector3(0, 0.016, 0.02), Hud.ACCENT, true)
	session.updated.connect(func() -> void:
		_gun.visible = session.status.agent != 0
		_gun.rotation.x = -0.8 * sin(PI * session.status.reload_progress))


func _make_entity(entity: SortieEntity) -> Node3D:
	var node := Node3D.new()
	var colour: Color = COLOURS.get(entity.definition, STEEL)
	var size := entity.size.max(Vector3.ONE * 0.3)
	match entity.kind:
		Sortie.ENTITY_AGENT when entity.faction == "bugs":
			_build_bug(node, size, colour)
		Sortie.ENTITY_AGENT when entity.definition in ["turret", "sentry"]:
			_build_turret(node, size, colour)
		Sortie.ENTITY_AGENT when entity.definition == "cart":
			_build_crate(node, size, Hud.ALLY)
		Sortie.ENTITY_AGENT:
			_build_walker(node, size, colour, Hud.ALLY if entity.team == Sortie.TEAM_PLAYERS else Hud.HARM)
		Sortie.ENTITY_DOOR, Sortie.ENTITY_WALL, Sortie.ENTITY_MOVER:
			_build_crate(node, size, Hud.ACCENT)
		Sortie.ENTITY_FIRE, Sortie.ENTITY_AREA:
			_ball(node, size, Vector3.ZERO, Color(Hud.ALLY if entity.kind == Sortie.ENTITY_AREA else Hud.ACCENT, 0.15), true)
		_:
			_box(node, size, Vector3.ZERO, colour)
	return node


func _make_projectile(projectile: SortieProjectile) -> Node3D:
	var node := Node3D.new()
	var width := maxf(2 * projectile.radius, 0.03)
	var length := maxf(width, projectile.velocity.length() / 90)
	var colour: Color = COLOURS.get(projectile.definition, Color("ffe2a0"))
	# It leaves from the eye, so it is hidden until it has cleared the camera.
	_ball(node, Vector3(width, width, length), Vector3.ZERO, colour, true).visibility_range_begin = 2
	return node


func _build_bug(node: Node3D, size: Vector3, colour: Color) -> void:
	_ball(node, size * Vector3(1.15, 0.55, 1.5), size * Vector3(0, 0.55, -0.2), colour)
	_ball(node, size * Vector3(0.75, 0.36, 0.75), size * Vector3(0, 0.8, 0.4), colour.darkened(0.35))
	for side: float in [-1, 1]:
		_ball(node, Vector3.ONE * size.x * 0.18, size * Vector3(0.17 * side, 0.84, 0.72), Color("ffe66b"), true)
		for along: float in [-0.5, -0.05, 0.4]:
			var leg := _box(node, size * Vector3(0.09, 0.62, 0.09), size * Vector3(0.66 * side, 0.26, along), DARK)
			leg.rotation.z = 0.5 * side
			leg.set_meta(&"stride", side * (1 if absf(along) > 0.1 else -1))


func _build_walker(node: Node3D, size: Vector3, colour: Color, visor: Color) -> void:
	_box(node, size * Vector3(0.66, 0.36, 0.42), size * Vector3(0, 0.62, 0), colour)
	_box(node, size * Vector3(0.5, 0.28, 0.24), size * Vector3(0, 0.66, -0.32), STEEL)
	_ball(node, size * Vector3(0.46, 0.2, 0.46), size * Vector3(0, 0.9, 0), Color("aab4be"))
	_box(node, size * Vector3(0.32, 0.05, 0.16), size * Vector3(0, 0.91, 0.17), visor, true)
	_box(node, size * Vector3(0.11, 0.06, 0.9), size * Vector3(-0.3, 0.63, 0.45), DARK)
	for side: float in [-1, 1]:
		_box(node, size * Vector3(0.18, 0.24, 0.26), size * Vector3(0.43 * side, 0.68, 0.03), colour.darkened(0.3))
		_box(node, size * Vector3(0.24, 0.46, 0.28), size * Vector3(0.17 * side, 0.23, 0), DARK).set_meta(&"stride", side)


func _build_turret(node: Node3D, size: Vector3, colour: Color) -> void:
	_box(node, size * Vector3(0.9, 0.1, 0.9), size * Vector3(0, 0.05, 0), DARK)
	_box(node, size * Vector3(0.2, 0.6, 0.2), size * Vector3(0, 0.4, 0), STEEL)
	_box(node, size * Vector3(0.6, 0.28, 0.7), size * Vector3(0, 0.82, 0), colour)
	_box(node, size * Vector3(0.14, 0.08, 0.8), size * Vector3(0, 0.84, 0.6), DARK)


## Slats and a light, for whatever is a box that moves or breaks.
func _build_crate(node: Node3D, size: Vector3, light: Color) -> void:
	_box(node, size, Vector3.UP * size.y / 2, DARK)
	var slats := ceili(size.y / 0.5)
	for slat in slats:
		var lit := slat == floori(slats * 0.4)
		var slat_size := Vector3(size.x + 0.04, size.y / slats * (0.25 if lit else 0.8), size.z + 0.04)
		_box(node, slat_size, Vector3.UP * size.y * (slat + 0.5) / slats, light if lit else STEEL.darkened(0.3), lit)


func _animate(node: Node3D, entity: SortieEntity) -> void:
	if entity.kind == Sortie.ENTITY_DOOR and entity.definition.begins_with("locker"):
		node.visible = entity.flags & Sortie.FLAG_SHUT != 0
	if entity.kind != Sortie.ENTITY_AGENT:
		return
	node.visible = entity.id != session.status.agent
	if entity.flags & Sortie.FLAG_DOWNED:
		node.position += node.basis.z * entity.size.y * 0.45
		node.rotate_object_local(Vector3.RIGHT, -1.1)
	var swing := sin(session.status.seconds * 11 + entity.id) * minf(entity.velocity.length() / 10, 0.5)
	for part: Node3D in node.get_children():
		part.rotation.x = swing * part.get_meta(&"stride", 0.0)


func _show_event(event: SortieEvent) -> void:
	if event.kind == Sortie.EVENT_IMPACT:
		_burst(event.position, 0.3, Color("ffe2a0"))
	elif event.kind == Sortie.EVENT_DEATH and event.object != session.status.agent:
		_burst(event.position + Vector3.UP * 0.6, 1.8, COLOURS.get(event.name, STEEL))
	elif event.kind == Sortie.EVENT_CUE and event.name == "explosion":
		_burst(event.position, 7, Hud.ACCENT)


func _burst(at: Vector3, width: float, colour: Color) -> void:
	var ball := _ball(self, Vector3.ONE * width / 3, at, Color(colour, 0.5), true)
	var tween := ball.create_tween()
	tween.tween_property(ball, "scale", Vector3.ONE * width, 0.2)
	tween.tween_callback(ball.queue_free)


func _box(parent: Node3D, size: Vector3, at: Vector3, colour: Color, glows := false) -> MeshInstance3D:
	return _part(parent, preload("box.tres"), size, at, colour, glows)


func _ball(parent: Node3D, size: Vector3, at: Vector3, colour: Color, glows := false) -> MeshInstance3D:
	return _part(parent, preload("ball.tres"), size, at, colour, glows)


func _part(parent: Node3D, mesh: Mesh, size: Vector3, at: Vector3, colour: Color, glows: bool) -> MeshInstance3D:
	if [colour, glows] not in _materials:
		var material := StandardMaterial3D.new()
		material.albedo_color = colour
		if glows:
			material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
		if colour.a < 1:
			material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
		_materials[[colour, glows]] = material
	var part := MeshInstance3D.new()
	part.mesh = mesh
	part.material_override = _materials[[colour, glows]]
	part.scale = size
	part.position = at
	if glows or parent == _gun:
		part.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	parent.add_child(part)
	return part
