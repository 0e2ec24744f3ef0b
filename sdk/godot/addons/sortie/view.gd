class_name SortieView
extends Node3D
## Keeps a child node for each entity and projectile of a session, and puts it in its place.
##
## Give it [member scenes], or extend it and override [method _make_entity] and
## [method _make_projectile]. A model faces +Z, as in glTF.

signal entity_added(node: Node3D, entity: SortieEntity)
## Emitted in every frame, to animate from.
signal entity_updated(node: Node3D, entity: SortieEntity)
## The node is freed afterwards.
signal entity_removed(node: Node3D)

@export var session: SortieSession
## By the name of a definition in the pack. What has no scene gets an empty node.
@export var scenes: Dictionary[String, PackedScene] = {}

var _entities: Dictionary[int, Node3D] = {}
var _projectiles: Dictionary[int, Node3D] = {}


func _ready() -> void:
	session.round_started.connect(clear)
	session.updated.connect(_update)


## The node of that entity, or null.
func node_of(id: int, kind := Sortie.ENTITY_AGENT) -> Node3D:
	return _entities.get(kind << 32 | id)


func clear() -> void:
	_keep_entities({})
	_keep_projectiles({})


func _make_entity(entity: SortieEntity) -> Node3D:
	return _instantiate(entity.definition)


func _make_projectile(projectile: SortieProjectile) -> Node3D:
	return _instantiate(projectile.definition)


func _instantiate(definition: String) -> Node3D:
	return scenes[definition].instantiate() if definition in scenes else Node3D.new()


func _update() -> void:
	var entities: Dictionary[int, Node3D] = {}
	for entity in session.entities:
		entities[entity.kind << 32 | entity.id] = _place_entity(entity)
	_keep_entities(entities)
	var projectiles: Dictionary[int, Node3D] = {}
	for projectile in session.api.get_projectiles():
		projectiles[projectile.key] = _place_projectile(projectile)
	_keep_projectiles(projectiles)


func _place_entity(entity: SortieEntity) -> Node3D:
	var node := node_of(entity.id, entity.kind)
	var place := Transform3D(Basis(entity.rotation.normalized()), entity.position)
	if node == null or node.get_meta(&"definition") != entity.definition:
		node = _make_entity(entity)
		node.set_meta(&"definition", entity.definition)
		node.transform = place
		add_child(node)
		entity_added.emit(node, entity)
	elif entity.kind == Sortie.ENTITY_PROP:
		# Props move only once a snapshot.
		node.transform = node.transform.interpolate_with(place, 1 - exp(-20 * get_process_delta_time()))
	else:
		node.transform = place
	entity_updated.emit(node, entity)
	return node


func _place_projectile(projectile: SortieProjectile) -> Node3D:
	var node: Node3D = _projectiles.get(projectile.key)
	if node == null:
		node = _make_projectile(projectile)
		add_child(node)
	node.position = projectile.position
	if not projectile.velocity.is_zero_approx():
		node.quaternion = Quaternion(Vector3.BACK, projectile.velocity.normalized())
	return node


func _keep_entities(kept: Dictionary[int, Node3D]) -> void:
	for key in _entities:
		if kept.get(key) != _entities[key]:
			entity_removed.emit(_entities[key])
			_entities[key].queue_free()
	_entities = kept


func _keep_projectiles(kept: Dictionary[int, Node3D]) -> void:
	for key in _projectiles:
		if key not in kept:
			_projectiles[key].queue_free()
	_projectiles = kept
