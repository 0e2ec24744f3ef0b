// tinyobjloader reads a malformed number as zero and a cut-off line as whole, so a damaged file
// would become a wrong level. Sortie needs only positions and faces, and reads those strictly.

#include "shared/bake/import/obj.hpp"

#include <algorithm>

#include "shared/bake/import/tags.hpp"
#include "shared/bake/import/triangulate.hpp"
#include "shared/core/error.hpp"
#include "shared/core/number_within.hpp"
#include "shared/core/text.hpp"

namespace sortie {
namespace {

/// Statements about looks, points and lines, none of which can be collided with.
constexpr auto ignored_statements = std::to_array<std::string_view>(
    {"vt",       "vn",       "s",          "usemtl",    "mtllib", "l",      "p",
     "vp",       "vc",       "mg",         "lod",       "bevel",  "usemap", "maplib",
     "c_interp", "d_interp", "shadow_obj", "trace_obj", "ctech",  "stech",  "cstype",
     "deg",      "bmat",     "step",       "curv",      "curv2",  "parm",   "end"});

std::string_view excerpt(std::string_view word) {
    return word.substr(0, 40);
}

bool is_blank(char letter) {
    return letter == ' ' || letter == '\t';
}

/// The word is empty at the end of the line, or at a comment.
std::string_view take_word(std::string_view& line) {
    auto start = std::ranges::find_if_not(line, is_blank);
    // Only a word can begin a comment: old Microsoft libraries write infinity as "1.#INF".
    if (start != line.end() && *start == '#') start = line.end();
    const auto end = std::find_if(start, line.end(), is_blank);
    line = {end, line.end()};
    return {start, end};
}

template <class Number>
std::optional<Number> to_number(std::string_view word) {
    if (word.starts_with('+') && !word.starts_with("+-")) word.remove_prefix(1);
    return number_within<Number>(word);
}

float read_coordinate(std::string_view word) {
    if (word.empty()) throw InputError{"a vertex needs three numbers; is the file cut off?"};
    // Tools that follow the system's locale write a decimal comma.
    std::string with_point;
    if (word.find(',') != std::string_view::npos && !word.ends_with(',')) {
        with_point = word;
        std::ranges::replace(with_point, ',', '.');
    }
    const auto number = to_number<double>(with_point.empty() ? word : with_point);
    if (!number || std::abs(*number) > Box::huge) {
        throw InputError{"the coordinate '{}' is not a finite number; mend or delete that vertex",
                         excerpt(word)};
    }
    return static_cast<float>(*number);
}

class ObjReader {
public:
    ObjReader(std::string_view text, const PackMarkers& declared) : tags_(declared), rest_(text) {}

    std::uint32_t line() const { return line_; }

    /// Whether the line being read is the last, and lacks its line break.
    bool inside_open_line() const { return inside_open_line_; }

    Imported read() {
        while (!rest_.empty()) {
            const std::string_view statement = take_line();
            inside_open_line_ = !line_ended_;
            read_statement(statement);
        }
        inside_open_line_ = false;
        for (const Face& face : early_faces_) {
            line_ = face.line;
            add_face(face);
        }
        check_ending();
        near_misses_.report(imported_.warnings);
        return std::move(imported_);
    }

private:
    struct Face {
        std::vector<std::uint32_t> vertices;
        Role role = Role::solid;
        std::uint32_t line = 0;
    };

    Geometry& geometry() { return imported_.geometry; }

    std::string_view take_physical_line() {
        ++line_;
        const auto end = std::ranges::find_if(rest_, [](char c) { return c == '\n' || c == '\r'; });
        const std::string_view line{rest_.begin(), end};
        rest_ = {end, rest_.end()};
        line_ended_ = !rest_.empty();
        if (rest_.starts_with('\r')) rest_.remove_prefix(1);
        if (rest_.starts_with('\n')) rest_.remove_prefix(1);
        return line;
    }

    /// A backslash at its end continues a line.
    std::string_view take_line() {
        const std::string_view line = take_physical_line();
        if (!line.ends_with('\\') || line.find('#') != std::string_view::npos) return line;
        joined_ = line;
        while (joined_.ends_with('\\')) {
            joined_.back() = ' ';
            joined_ += take_physical_line();
        }
        return joined_;
    }

    void read_statement(std::string_view line) {
        const std::string_view keyword = take_word(line);
        if (keyword.empty()) {
            line_ended_ = true;  // Many tools sign off with a comment and no line break.
        } else if (keyword == "v") {
            geometry().add_vertex({read_coordinate(take_word(line)),
                                   read_coordinate(take_word(line)),
                                   read_coordinate(take_word(line))});
        } else if (keyword == "f" || keyword == "fo") {
            read_face(line);
        } else if (keyword == "o") {
            object_role_ = role_in(line);
            group_role_ = Role::solid;
        } else if (keyword == "g") {
            group_role_ = role_in(line);
        } else if (keyword == "l" || keyword == "p" || keyword == "curv") {
            use_all_vertices();
        } else if (keyword == "surf") {
            throw InputError{"free-form surfaces are not supported; convert them to polygons"};
        } else if (std::ranges::count(ignored_statements, keyword) == 0) {
            throw InputError{
                "'{}' is not an OBJ statement; is the file cut off, or another format?",
                excerpt(keyword)};
        }
    }

    /// OBJ has no end mark. But faces follow their vertices, so a cut leaves the last unused.
    void check_ending() {
        const std::size_t total = geometry().mesh.vertices.size();
        const std::size_t trailing = total - used_.size();
        std::size_t unused = trailing;
        for (std::size_t i = drawn_; i < used_.size(); ++i) unused += used_[i] ? 0 : 1;
        if (unused == 0) return;
        if (used_.empty()) {
            throw InputError{"there are vertices but no faces; is the file cut off?"};
        }
        if (!line_ended_) {
            throw InputError{
                "the file is cut off: it stops inside a line, and no face uses {} of its "
                "vertices; export it again, or if it is whole, end it with a line break",
                unused};
        }
        // A whole file may well end with a few loose vertices, but not with a good part of them.
        constexpr std::size_t most_loose = 16;
        if (trailing > std::max(most_loose, total / 50)) {
            throw InputError{
                "the file is cut off: no face uses its last {} vertices; export it again, or if "
                "it is whole, delete the loose vertices",
                trailing};
        }
        if (trailing == 0) return;
        imported_.warnings.push_back(
            fmt::format("no face uses the last {} vertices; is the file cut off?", trailing));
    }

    void use_vertex(std::uint32_t vertex) {
        if (vertex >= used_.size()) used_.resize(std::size_t{vertex} + 1);
        used_[vertex] = true;
    }

    /// Points and lines are not read, so any vertex so far may be theirs.
    void use_all_vertices() {
        drawn_ = geometry().mesh.vertices.size();
        used_.resize(std::max(used_.size(), drawn_));
    }

    Role role_in(std::string_view name) {
        const std::optional<Tag> tag = tags_.find(name);
        if (!tag) {
            near_misses_.consider(
                tags_, name.substr(std::min(name.find_first_not_of(" \t"), name.size())));
            return Role::solid;
        }
        if (const auto role = tags_.role_named(tag->kind)) return *role;
        throw InputError{"an OBJ file cannot place a {}; use a marker file, or glTF", tag->kind};
    }

    void read_face(std::string_view line) {
        face_.vertices.clear();
        face_.role = std::max(object_role_, group_role_);
        face_.line = line_;
        std::string_view first;
        std::string_view last;
        for (auto word = take_word(line); !word.empty(); word = take_word(line)) {
            if (first.empty()) first = word;
            last = word;
            face_.vertices.push_back(read_index(word));
            if (face_.vertices.size() > Triangulator::max_corners) break;
        }
        const bool uneven = std::ranges::count(first, '/') != std::ranges::count(last, '/') ||
                            first.ends_with('/') != last.ends_with('/');
        // Older versions of Blender write a loose edge as a face with two corners.
        if (face_.vertices.size() == 2 && line_ended_) {
            use_all_vertices();
            return;
        }
        if (face_.vertices.size() < 3 || (uneven && !line_ended_)) {
            throw InputError{"a face needs three whole corners or more; is the file cut off?"};
        }
        if (std::ranges::max(face_.vertices) < geometry().mesh.vertices.size()) {
            add_face(face_);
        } else {
            early_triangles_ += face_.vertices.size() - 2;
            check_mesh_size(0, early_triangles_);
            early_faces_.push_back(face_);
        }
    }

    /// Indices count from 1, or back from the latest vertex if they are negative.
    std::uint32_t read_index(std::string_view word) {
        const auto number = to_number<std::int64_t>(word.substr(0, word.find('/')));
        if (!number) throw InputError{"'{}' is not a vertex index", excerpt(word)};
        const std::int64_t count = std::ssize(geometry().mesh.vertices);
        const std::int64_t index = *number < 0 ? count + *number : *number - 1;
        if (index < 0 || std::cmp_greater_equal(index, max_level_vertices)) refuse_index(*number);
        return static_cast<std::uint32_t>(index);
    }

    [[noreturn]] void refuse_index(std::int64_t number) {
        throw InputError{"the index {} is out of range: there are {} vertices; export it again",
                         number, geometry().mesh.vertices.size()};
    }

    void add_face(const Face& face) {
        corners_.clear();
        for (const std::uint32_t vertex : face.vertices) {
            if (vertex >= geometry().mesh.vertices.size()) refuse_index(std::int64_t{vertex} + 1);
            use_vertex(vertex);
            corners_.push_back(geometry().mesh.vertices[vertex]);
        }
        for (const auto [a, b, c] : triangulator_.triangulate(corners_)) {
            geometry().add_triangle({face.vertices[a], face.vertices[b], face.vertices[c]},
                                    face.role);
        }
    }

    Tags tags_;
    std::string_view rest_;
    std::string joined_;
    std::uint32_t line_ = 0;
    bool line_ended_ = false;
    bool inside_open_line_ = false;

    Imported imported_;
    NearMisses near_misses_;
    Role object_role_ = Role::solid;
    Role group_role_ = Role::solid;
    /// It marks the vertices that faces use, as far as the last that anything needs.
    std::vector<bool> used_;
    std::size_t drawn_ = 0;          ///< How many vertices come before the last point or line.
    std::vector<Face> early_faces_;  ///< These come before their vertices.
    std::size_t early_triangles_ = 0;

    Face face_;
    std::vector<Vec3> corners_;
    Triangulator triangulator_;
};

}  // namespace

Imported import_obj(const std::string& path, ByteView contents, const PackMarkers& declared) {
    // Only a file with a byte-order mark is worth copying.
    const bool marked = !contents.empty() && contents[0] >= 0xEF;
    const std::string decoded = marked ? decode_text(contents) : "";
    ObjReader reader{marked ? decoded : as_text(contents), declared};
    try {
        return reader.read();
    } catch (const InputError& error) {
        const std::string_view cause = error.what();
        const bool add_doubt =
            reader.inside_open_line() && cause.find("cut off") == std::string_view::npos;
        throw InputError{"{}:{}: {}{}", path, reader.line(), cause,
                         add_doubt ? " (the file stops inside this line; is it cut off?)" : ""};
    }
}

}  // namespace sortie
