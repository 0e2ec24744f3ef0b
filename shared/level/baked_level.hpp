#pragma once

#include <array>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "shared/core/bytes.hpp"
#include "shared/core/vec3.hpp"
#include "shared/level/air_graph.hpp"
#include "shared/level/links.hpp"

namespace sortie {

/// No coordinate of a level is larger. A float still has millimetres there.
inline constexpr float max_level_coordinate = 16'384;

/// Triangles are counter-clockwise seen from their front. Both sides collide.
struct Mesh {
    std::vector<Vec3> vertices;
    std::vector<std::array<std::uint32_t, 3>> triangles;

    std::array<Vec3, 3> corners(std::size_t triangle) const {
        const auto [a, b, c] = triangles[triangle];
        return {vertices[a], vertices[b], vertices[c]};
    }
    Box bounds() const;
};

/// The agent and the voxels that a navmesh is baked for.
struct NavSettings {
    float agent_radius = 0.6F;
    float agent_height = 2;
    float agent_climb = 0.9F;
    float max_slope = 45;
    float cell_size = 0.3F;
    float cell_height = 0.2F;

    /// Voxels keep walkers up to a cell further from walls than the radius, so it has some slack.
    bool fits(BodySize body) const {
        return body.radius <= agent_radius + cell_size / 2 && body.height <= agent_height + 0.01F;
    }
};
SORTIE_FIELDS(NavSettings, agent_radius, agent_height, agent_climb, max_slope, cell_size,
              cell_height);

inline constexpr NavSettings least_nav_settings{0, 0.1F, 0, 1, 0.02F, 0.01F};
inline constexpr NavSettings greatest_nav_settings{10, 20, 10, 85, 4, 2};

/// One tile as Recast gives it, with at most six corners to a polygon. Detour's own tile format is
/// built from this at load, because it can be neither checked nor kept across library versions.
struct NavTile {
    static constexpr std::size_t max_corners = 6;
    static constexpr std::uint16_t none = 0xffff;    ///< An unused corner, or no neighbour.
    static constexpr std::uint16_t portal = 0x8000;  ///< With 0 to 3: a side of the tile.

    std::int32_t x = 0;
    std::int32_t z = 0;
    Box bounds;
    std::vector<std::uint16_t> vertices;         ///< x, y, z in cells from bounds.min.
    std::vector<std::uint16_t> polygons;         ///< Six corners, then six neighbours.
    std::vector<std::uint32_t> detail_meshes;    ///< Each polygon has four numbers.
    std::vector<float> detail_vertices;          ///< x, y, z in metres.
    std::vector<std::uint8_t> detail_triangles;  ///< Three corners, then edge flags.
    std::vector<std::uint16_t> sealed;           ///< A polygon of each island inside a solid.

    std::size_t polygon_count() const { return polygons.size() / (2 * max_corners); }
    std::span<const std::uint16_t> corners(std::size_t polygon) const;
};

/// A key that Sortie gives no meaning, and that the pack declares for its scripts.
struct MarkerKey {
    std::string name;
    std::variant<bool, double, std::string> value;

    friend bool operator==(const MarkerKey&, const MarkerKey&) = default;
};

/// Something placed in a level. The simulation gives the kinds their meaning.
struct Marker {
    std::string kind;        ///< "player_spawn", "encounter", "enemy_spawn", "flammable", ...
    std::string name;        ///< Other markers call it this. It may be empty.
    std::string definition;  ///< It names a definition in the pack. Empty means the pack's default.
    std::string group;       ///< It names the marker that this one belongs to, if any.
    Vec3 position;           ///< This is where its foot is.
    float yaw = 0;
    float radius = 0;      ///< Zero means the kind's default. A light's radius is its range.
    float height = 0;      ///< A ladder, a door or a hazard has one. Zero means the kind's default.
    float pitch = 0;       ///< This tilts a spotlight or a sun. Up is positive.
    float cone = 0;        ///< A spotlight's angle from axis to edge. Zero shines all round.
    Vec3 colour{1, 1, 1};  ///< A light's colour is linear red, green and blue.
    float intensity = 0;  ///< A light's intensity is in candela. Zero means the default, so a light
                          ///< that is off is black.

    // An enemy has these instead of what its definition gives it. Empty or zero changes nothing.
    std::string weapon;
    std::string item;
    std::string alert;
    float health_scale = 0;

    std::vector<MarkerKey> keys;  ///< These are in the order of their names.

    Vec3 size;  ///< These are the width, height and depth of a box. Zero means that it is none.
    Mesh mesh;  ///< This takes the place of `size`, and is in the level's coordinates.
    std::optional<Vec3> to;  ///< A mover or a sliding door ends here, and a link or a pad lands.
    // Zero or empty means the default.
    float speed = 0;
    float wait = 0;
    float health = 0;
    std::string drive;

    bool has_shape() const { return size != Vec3{} || !mesh.triangles.empty(); }
};

/// A level as plain data. Baking it once and keeping the result makes it the same everywhere.
struct BakedLevel {
    Mesh collision;
    NavSettings settings;
    Vec3 tile_origin;
    float tile_size = 0;
    std::vector<NavTile> tiles;
    std::vector<Marker> markers;
    AirGraph air;
    /// This polygon is on the main island, counting from 1 through the tiles. Zero means that the
    /// main island is the largest which is not sealed.
    std::uint32_t main_polygon = 0;

    std::vector<Link> links;
    bool has_leaps = false;  ///< The bake has looked for drops, jumps and clambers.
    /// These are for bodies that do not fit `settings`, with the smallest first. Each has only its
    /// settings, its tiles and its links.
    std::vector<BakedLevel> larger;
};

inline constexpr std::size_t max_larger_navmeshes = 7;

inline constexpr std::size_t max_level_bytes = 256U << 20U;
inline constexpr std::size_t max_level_triangles = 4'000'000;
inline constexpr std::size_t max_level_vertices = 3 * max_level_triangles;
inline constexpr std::size_t max_level_tiles = 16'384;
inline constexpr std::size_t max_tile_polygons = 4096;

Bytes encode_level(const BakedLevel& level);

/// Whether the bytes begin as a baked level does.
bool is_baked_level(ByteView bytes);

/// Checks every index, count and coordinate, so the result is safe to give to Bullet and Detour.
/// Throws InputError.
BakedLevel decode_level(ByteView bytes);

}  // namespace sortie
