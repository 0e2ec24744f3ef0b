// Paints the level's bare triangles by where they are: sand, cliffs, hull plates and acid.
shader_type spatial;

uniform vec3 sand : source_color = vec3(0.62, 0.47, 0.36);
uniform vec3 rock : source_color = vec3(0.45, 0.28, 0.27);
uniform vec3 hull : source_color = vec3(0.36, 0.44, 0.5);
uniform vec3 stripe : source_color = vec3(0.95, 0.58, 0.16);
uniform vec3 acid : source_color = vec3(0.5, 0.95, 0.2);

varying vec3 place;
varying vec3 facing;

float noise(vec2 cell) {
	return fract(sin(dot(floor(cell), vec2(12.9898, 78.233))) * 43758.5453);
}

// It is 1 on the seams between cells, and fades where they would shimmer.
float seam(vec2 cell) {
	vec2 width = fwidth(cell);
	vec2 line = 1.0 - smoothstep(vec2(0.0), width + 0.008, abs(fract(cell + 0.5) - 0.5));
	return max(line.x, line.y) * (1.0 - smoothstep(0.02, 0.2, max(width.x, width.y)));
}

void vertex() {
	place = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
	facing = NORMAL;
}

void fragment() {
	bool level = abs(facing.y) > 0.5;
	vec2 across = level ? place.xz : vec2(abs(facing.x) > 0.5 ? place.z : place.x, place.y);
	ROUGHNESS = 1.0;
	SPECULAR = 0.0;
	if (level && place.y < -2.5) {
		EMISSION = acid;
	} else if (level && place.y < 0.05) {
		ALBEDO = sand * (0.95 + 0.08 * noise(across / 2.0)) * (1.0 - 0.15 * seam(across / 2.0));
	} else if (abs(place.x) > 47.9 || place.z < -31.9 || place.z > 34.9) {
		float stratum = place.y * 0.9 + 0.5 * sin(across.x * 0.21) + 0.2 * sin(across.x * 0.83);
		ALBEDO = rock * (0.8 + 0.35 * noise(vec2(stratum, 1.0)));
	} else {
		vec2 plate = across / vec2(2.0, 1.3);
		bool banded = !level && abs(place.y - 2.75) < 0.15;
		ALBEDO = (banded ? stripe : hull) * (0.88 + 0.2 * noise(plate)) * (1.0 - 0.4 * seam(plate));
	}
}
