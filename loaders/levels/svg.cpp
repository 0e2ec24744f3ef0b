#include "loaders/levels/svg.hpp"

#include <algorithm>
#include <tuple>

#include <fmt/core.h>

#include "shared/core/text.hpp"
#include "shared/level/pack_markers.hpp"
#include "shared/nav/nav_graph.hpp"
#include "shared/nav/reach.hpp"

namespace sortie {
namespace {

constexpr float map_size = 1000;
constexpr float margin = 40;
constexpr float least_width = 640;  ///< The legend needs this much.

constexpr std::string_view style =
    "text{font:13px sans-serif;fill:#222}"
    "polygon{stroke:#fff;stroke-width:.4;stroke-linejoin:round;fill-opacity:.85}"
    "circle{stroke:#fff}"
    ".main{fill:#56b4e9}.other{fill:#e69f00}.sealed{fill:#999}"
    ".marker{fill:#222}.unreachable{fill:#d5001c}"
    "path{fill:none;stroke-width:2;stroke-linecap:round}"
    "path.door,path.wall{stroke:#6b3e12;fill:#6b3e1255}path.mover{stroke:#007a5a;fill:#007a5a55}"
    "path.trigger{stroke:#555;stroke-dasharray:4 4}path.kill{stroke:#d5001c;fill:#d5001c44}"
    "path.jump_pad,path.link{stroke:#9b30b0}path.leap{stroke:#0050a0;stroke-width:1}"
    "path.larger{stroke:#0008;stroke-width:.5;stroke-dasharray:2 2}";

std::string xml_text(std::string_view text) {
    std::string escaped;
    for (const char letter : printable(text)) {
        switch (letter) {
            case '&': escaped += "&amp;"; break;
            case '<': escaped += "&lt;"; break;
            case '>': escaped += "&gt;"; break;
            default: escaped += letter;
        }
    }
    // U+FFFE and U+FFFF are valid UTF-8, but XML forbids them.
    for (const std::string_view forbidden : {"\xEF\xBF\xBE", "\xEF\xBF\xBF"}) {
        for (std::size_t at = 0; (at = escaped.find(forbidden, at)) != std::string::npos;) {
            escaped.replace(at, forbidden.size(), "\xEF\xBF\xBD");
        }
    }
    return escaped;
}

class Drawing {
public:
    Drawing(const BakedLevel& level, const NavMesh& nav) : level_(level), nav_(nav) {
        for (const NavPolygon& polygon : nav.polygons()) {
            for (const Vec3 corner : nav.corners(polygon.ref)) box_.include(corner);
        }
        for (const Marker& marker : level.markers) box_.include(marker.position);
        scale_ = map_size / std::max({box_.size().x, box_.size().z, 1.0F});
    }

    std::string draw() {
        const Vec3 end = on_page(box_.max);
        add(R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {:.0f} {:.0f}">)",
            std::max(end.x, least_width) + 3 * margin, end.z + 2.5F * margin);
        add("<style>{}</style>", style);
        add(R"(<rect width="100%" height="100%" fill="#fff"/>)");
        draw_polygons();
        draw_larger_navmeshes();
        draw_volumes();
        draw_links();
        draw_markers();
        draw_legend(end.z + margin);
        add("</svg>");
        return std::move(svg_);
    }

private:
    template <class... Args>
    void add(fmt::format_string<Args...> format, Args&&... args) {
        svg_ += fmt::format(format, std::forward<Args>(args)...) + '\n';
    }

    Vec3 on_page(Vec3 point) const { return (point - box_.min) * scale_ + Vec3{margin, 0, margin}; }

    std::string_view class_of(std::uint32_t island) const {
        if (island >= nav_.open_islands()) return "sealed";
        return island == 0 ? "main" : "other";
    }

    void draw_polygons() {
        // The main island goes on top, where roofs cannot hide it. Otherwise higher covers lower.
        std::vector<NavPolygon> polygons(nav_.polygons().begin(), nav_.polygons().end());
        std::ranges::sort(polygons, {}, [](const NavPolygon& polygon) {
            return std::tuple{polygon.island == 0, polygon.centre.y, polygon.ref};
        });
        for (const NavPolygon& polygon : polygons) {
            std::string points;
            for (const Vec3 corner : nav_.corners(polygon.ref)) {
                points += fmt::format("{:.1f},{:.1f} ", on_page(corner).x, on_page(corner).z);
            }
            add(R"(<polygon class="{}" points="{}"><title>island {}, around {:.1f},{:.1f},{:.1f})"
                "</title></polygon>",
                class_of(polygon.island), points, polygon.island, polygon.centre.x,
                polygon.centre.y, polygon.centre.z);
        }
    }

    void draw_line(std::string_view kind, std::span<const Vec3> points, bool closed,
                   std::string_view label) {
        std::string steps;
        for (const Vec3 point : points)
            steps += fmt::format("{}{:.1f},{:.1f}", steps.empty() ? 'M' : 'L', on_page(point).x,
                                 on_page(point).z);
        add(R"(<path class="{}" d="{}{}"><title>{}</title></path>)", kind, steps, closed ? "Z" : "",
            xml_text(label));
    }

    void draw_larger_navmeshes() {
        for (const NavMesh& mesh : nav_.larger()) {
            const std::string label =
                fmt::format("navmesh for a radius of {:.1f} and a height of {:.1f}",
                            mesh.settings().agent_radius, mesh.settings().agent_height);
            for (const NavPolygon& polygon : mesh.polygons())
                draw_line("larger", mesh.corners(polygon.ref), true, label);
        }
    }

    void draw_volumes() {
        for (const Fixture& fixture : fixtures_of(level_.markers)) {
            const Marker& marker = level_.markers[fixture.marker];
            const std::string label = marker.kind + " " + marker.name;
            draw_line(marker.kind, fixture.box.footprint(0), true, label);
            if (!fixture.moves()) continue;
            const Volume end = fixture.box_at(fixture.travel);
            draw_line("mover", std::array{fixture.box.foot, end.foot}, false, label);
            draw_line("trigger", end.footprint(0), true, label + ", at its end");
        }
        for (const Marker& marker : level_.markers) {
            if (marker.kind != "trigger" && marker.kind != "kill" && marker.kind != "jump_pad")
                continue;
            const Zone zone = Zone::of(marker);
            std::vector<Vec3> outline;
            if (zone.is_box())
                std::ranges::copy(zone.box.footprint(0), std::back_inserter(outline));
            for (int degrees = 0; !zone.is_box() && degrees < 360; degrees += 15)
                outline.push_back(zone.centre +
                                  Volume::of({.yaw = static_cast<float>(degrees)}).facing *
                                      zone.radius);
            draw_line(marker.kind, outline, true, marker.kind + " " + marker.name);
        }
    }

    void draw_links() {
        for (const NavLink& link : nav_.graph().links) {
            const Vec3 from = link.from.position;
            const Vec3 to = link.to.position;
            draw_line(
                link.way.found != 0 ? "leap" : "link", std::array{from, to}, false,
                fmt::format("{} from {:.1f},{:.1f},{:.1f} to {:.1f},{:.1f},{:.1f}",
                            name_of(link.way.kind), from.x, from.y, from.z, to.x, to.y, to.z));
        }
    }

    void draw_markers() {
        std::vector<bool> unreachable(level_.markers.size());
        for (const auto& found : unreachable_markers(level_.markers, nav_)) {
            unreachable[found.marker] = true;
        }
        for (std::size_t i = 0; i < level_.markers.size(); ++i) {
            const Marker& marker = level_.markers[i];
            const Vec3 at = on_page(marker.position);
            const std::string label =
                marker.name.empty() ? marker.kind : marker.kind + " " + marker.name;
            draw_dot(unreachable[i] ? "unreachable" : "marker", at.x, at.z,
                     marker.keys.empty() ? label : label + ": " + describe_keys(marker));
            if (unreachable[i] || has_room(marker, label)) draw_label(at.x, at.z, label);
        }
    }

    /// Whether a label would cover no other marker. If it would, the dot's tooltip must do.
    bool has_room(const Marker& marker, std::string_view label) const {
        const float width = 9 + 7 * static_cast<float>(label.size());
        return std::ranges::none_of(level_.markers, [&](const Marker& other) {
            const Vec3 gap = (other.position - marker.position) * scale_;
            const bool after = gap.x > 0 || (gap.x == 0 && &other > &marker);
            return after && gap.x < width && std::abs(gap.z) < 13;
        });
    }

    void draw_legend(float y) {
        float x = margin;
        for (const auto& [kind, meaning] : {std::pair{"main", "main island"},
                                            {"other", "other islands"},
                                            {"sealed", "inside a solid"},
                                            {"marker", "marker"},
                                            {"unreachable", "unreachable marker"}}) {
            draw_dot(kind, x, y, meaning);
            draw_label(x, y, meaning);
            x += least_width / 5;
        }
        add(R"(<text x="{}" y="{:.0f}">x from {:.1f} to {:.1f} m, left to right; )"
            "z from {:.1f} to {:.1f} m, top to bottom</text>",
            margin, y + 30, box_.min.x, box_.max.x, box_.min.z, box_.max.z);
    }

    void draw_dot(std::string_view kind, float x, float y, std::string_view label) {
        add(R"(<circle class="{}" cx="{:.1f}" cy="{:.1f}" r="5"><title>{}</title></circle>)", kind,
            x, y, xml_text(label));
    }

    void draw_label(float x, float y, std::string_view label) {
        add(R"(<text x="{:.1f}" y="{:.1f}">{}</text>)", x + 9, y + 4, xml_text(label));
    }

    const BakedLevel& level_;
    const NavMesh& nav_;
    Box box_;
    float scale_ = 1;
    std::string svg_;
};

}  // namespace

std::string draw_svg(const BakedLevel& level, const NavMesh& nav) {
    return Drawing{level, nav}.draw();
}

}  // namespace sortie
