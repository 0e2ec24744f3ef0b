#include "shared/net/transport/token.hpp"

#include <cerrno>
#include <memory>

#include <fcntl.h>
#include <unistd.h>

#include "shared/core/error.hpp"
#include "shared/core/files.hpp"
#include "shared/core/text.hpp"
#include "tools/cli/commands/commands.hpp"
#include "tools/cli/output.hpp"

namespace sortie {
namespace {

constexpr std::int64_t longest_lifetime = std::int64_t{366} * 24 * 60 * 60;

/// The file is private from its first moment, and nothing that exists is ever replaced.
void write_secret_file(const std::string& path, std::string_view contents) {
    const int file = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (file < 0 && errno == EEXIST) {
        throw InputError{"{} exists, and a key is never overwritten; choose another name", path};
    }
    if (file < 0) fail_to_write(path, errno);
    errno = ENOSPC;  // A short write sets no error of its own.
    const bool written =
        write(file, contents.data(), contents.size()) == std::ssize(contents) && fsync(file) == 0;
    const int cause = errno;
    close(file);
    if (written) return;
    unlink(path.c_str());
    fail_to_write(path, cause);
}

Json claims_json(const TokenClaims& claims) {
    return {{"player", claims.player_id},
            {"match", claims.match},
            {"loadout", claims.loadout},
            {"expires", claims.expires}};
}

struct MakeKey {
    std::string file;
    bool json = false;

    Exit run() const {
        const KeyPair key = KeyPair::generate();
        write_secret_file(file, key_file_text(key));
        print_result({{"file", file}, {"public_key", to_hex(key.public_key)}}, json);
        return Exit::success;
    }
};

struct IssueToken {
    std::string key_file;
    TokenClaims claims;
    std::int64_t lifetime = 3600;
    bool json = false;

    Exit run() {
        claims.expires = unix_time() + lifetime;
        const std::string token = issue_token(claims, read_key_pair(key_file));
        if (json) {
            Json result = claims_json(claims);
            result["token"] = token;
            print_result(result, true);
        } else {
            print_text(token + '\n');
        }
        return Exit::success;
    }
};

struct ShowToken {
    std::string text;
    std::string key;
    bool json = false;

    Exit run() const {
        const std::optional<Token> token = Token::parse(text);
        if (!token) {
            throw InputError{
                "that is not a join token; give all that 'sortie token issue' printed"};
        }
        const std::string_view status = status_of(*token);
        Json result = claims_json(token->claims);
        result["status"] = status;
        print_result(result, json);
        return status == "valid" || status == "unchecked" ? Exit::success : Exit::check_failed;
    }

    std::string_view status_of(const Token& token) const {
        if (!key.empty() && !token.signed_by(read_public_key(key))) return "bad_signature";
        if (unix_time() >= token.claims.expires) return "expired";
        return key.empty() ? "unchecked" : "valid";
    }
};

}  // namespace

void add_token_commands(CommandLine& root) {
    CommandLine token = root.group("token", "Make keys and join tokens");

    const auto make = std::make_shared<MakeKey>();
    token
        .command("key", "Make a key pair, for a server or for signing tokens",
                 "sortie token key backend.key", [make] { return make->run(); })
        .text("FILE", make->file, "The key file to create, which only you can read")
        .required()
        .json(make->json);

    const auto issue = std::make_shared<IssueToken>();
    token
        .command("issue", "Sign a join token and print it",
                 "sortie token issue --key backend.key --player ada --lifetime 600",
                 [issue] { return issue->run(); })
        .text("--key", issue->key_file, "The key file to sign with")
        .required()
        .text("--player", issue->claims.player_id, "The player's id")
        .required()
        .text("--match", issue->claims.match, "The match it admits to; without it, any")
        .text("--loadout", issue->claims.loadout, "The player's loadout")
        .number("--lifetime", issue->lifetime, 1, longest_lifetime, "Seconds until it expires")
        .json(issue->json);

    const auto show = std::make_shared<ShowToken>();
    token
        .command("show", "Print a token's claims, and check it",
                 "sortie token show \"$TOKEN\" --key backend.key", [show] { return show->run(); })
        .text("TOKEN", show->text, "The token")
        .required()
        .text("--key", show->key, "The signer's public key in hex, or its key file")
        .json(show->json);
}

}  // namespace sortie
