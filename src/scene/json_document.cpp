#include "scene/json_document.hpp"

#include <rapidjson/reader.h>

#include <algorithm>
#include <vector>

#include "scene/text.hpp"

namespace carom::scene_file {
namespace {

// Numbers stay text, so that each is rounded once, to the type that it is read as.
// NaN and Infinity get through here only to be refused by their place.
constexpr unsigned parse_flags = rapidjson::kParseCommentsFlag | rapidjson::kParseTrailingCommasFlag |
                                 rapidjson::kParseNumbersAsStringsFlag | rapidjson::kParseNanAndInfFlag;

std::string_view syntax_cause(rapidjson::ParseErrorCode code) {
    switch (code) {
        case rapidjson::kParseErrorDocumentRootNotSingular:
            return "there is more text after the closing bracket";
        case rapidjson::kParseErrorObjectMissName:
            return "expected a key in double quotes";
        case rapidjson::kParseErrorObjectMissColon:
            return "expected ':' after the key";
        case rapidjson::kParseErrorObjectMissCommaOrCurlyBracket:
            return "expected ',' or '}'";
        case rapidjson::kParseErrorArrayMissCommaOrSquareBracket:
            return "expected ',' or ']'";
        case rapidjson::kParseErrorStringUnicodeEscapeInvalidHex:
        case rapidjson::kParseErrorStringUnicodeSurrogateInvalid:
        case rapidjson::kParseErrorStringEscapeInvalid:
        case rapidjson::kParseErrorStringInvalidEncoding:
            return "a string has a bad escape or a control character, or lacks its closing quote";
        case rapidjson::kParseErrorStringMissQuotationMark:
            return "a string lacks its closing quote";
        case rapidjson::kParseErrorNumberTooBig:
            return "the number is too large to be finite";
        case rapidjson::kParseErrorNumberMissFraction:
        case rapidjson::kParseErrorNumberMissExponent:
            return "expected a digit";
        case rapidjson::kParseErrorUnspecificSyntaxError:
            return "a comment must be // to the end of the line, or /* closed */";
        default:
            return "expected a number, a string in double quotes, true, false, a list or an object";
    }
}

std::string explain_syntax(std::string_view text, std::size_t offset, rapidjson::ParseErrorCode code) {
    const std::string_view rest = text.substr(offset);
    if (rest.empty()) {
        return code == rapidjson::kParseErrorDocumentEmpty ? "the file is empty" : "the file ends too soon";
    }
    if (offset == 0 && rest.starts_with('<')) {
        return "this is XML, and a scene is JSON; `carom import` turns levels into scenes";
    }
    const std::string_view found = rest.substr(0, std::max<std::size_t>(character_size(rest), 1));
    if (found == "\xC2\xA0") {
        return "there is a no-break space here; use a plain one";
    }
    const bool points_at_token = code != rapidjson::kParseErrorNumberTooBig && found != "\"";
    return std::string(syntax_cause(code)) + (points_at_token ? ", found " + in_quotes(found) : "");
}

std::string line_and_column(std::string_view text, std::size_t offset) {
    const std::string_view before = text.substr(0, offset);
    const std::string_view line = before.substr(before.rfind('\n') + 1);
    const auto starts_character = [](char c) { return static_cast<unsigned char>(c) >> 6U != 2; };
    return "line " + std::to_string(1 + std::ranges::count(before, '\n')) + ", column " +
           std::to_string(1 + std::ranges::count_if(line, starts_character));
}

std::string key_in_place(std::string_view key) {
    const std::string safe = in_quotes(key);
    return !key.empty() && safe.size() == key.size() + 2 ? std::string(key) : safe;
}

}  // namespace

// RapidJSON names the functions that it calls.
class JsonDocument::Builder : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, Builder> {
  public:
    explicit Builder(JsonDocument& document) : document_(document) {}

    bool Null() { return add_scalar(JsonKind::null, "null"); }
    bool Bool(bool value) { return add_scalar(JsonKind::boolean, value ? "true" : "false"); }
    bool RawNumber(const char* text, rapidjson::SizeType size, bool /*copy*/) {
        return add_scalar(JsonKind::number, {text, size});
    }
    bool String(const char* text, rapidjson::SizeType size, bool /*copy*/) {
        return unicode_size({text, size}) == size
                   ? add_scalar(JsonKind::string, {text, size})
                   : refuse(ErrorCode::bad_file, "this string is not Unicode; save the file as UTF-8");
    }
    bool StartObject() { return open(JsonKind::object); }
    bool StartArray() { return open(JsonKind::list); }
    bool EndObject(rapidjson::SizeType size) { return close(size); }
    bool EndArray(rapidjson::SizeType size) { return close(size); }

    [[nodiscard]] const std::optional<Error>& refusal() const { return refusal_; }

  private:
    bool refuse(ErrorCode code, std::string cause) {
        refusal_ = Error{code, std::move(cause)};
        return false;
    }

    bool exceed(std::string_view what, std::size_t limit) {
        return refuse(ErrorCode::limit_reached, std::string(what) + " than the limit of " + std::to_string(limit));
    }

    bool add(Node node) {
        document_.nodes_.push_back(node);
        return document_.nodes_.size() <= max_values || exceed("the file has more keys and values", max_values);
    }

    bool add_scalar(JsonKind kind, std::string_view text) {
        const auto start = static_cast<std::uint32_t>(document_.texts_.size());
        document_.texts_ += text;
        return add({.kind = kind, .size = static_cast<std::uint32_t>(text.size()), .link = start});
    }

    bool open(JsonKind kind) {
        open_.push_back(document_.nodes_.size());
        return open_.size() <= max_depth ? add({.kind = kind}) : exceed("brackets are nested deeper", max_depth);
    }

    bool close(std::uint32_t size) {
        Node& node = document_.nodes_[open_.back()];
        open_.pop_back();
        node.size = size;
        node.link = static_cast<std::uint32_t>(document_.nodes_.size());
        return size <= max_list_size || exceed("the list that ends here has more items", max_list_size);
    }

    JsonDocument& document_;
    std::vector<std::size_t> open_;
    std::optional<Error> refusal_;
};

JsonDocument::JsonDocument(std::string_view bytes) {
    if (bytes.size() > max_file_size) {
        error_ = Error{ErrorCode::limit_reached, "the text is larger than the limit of 1024 MiB"};
    } else if (const Result<std::string> text = to_utf8(bytes)) {
        parse(*text);
    } else {
        error_ = text.error();
    }
    if (error_) {
        nodes_.assign(1, Node{});
    }
}

void JsonDocument::parse(const std::string& text) {
    // The parser would take one for the end of the text.
    if (const std::size_t zero = text.find('\0'); zero != std::string::npos) {
        error_ =
            Error{ErrorCode::bad_file, line_and_column(text, zero) + ": there is a zero byte, so this is not text"};
        return;
    }
    Builder builder(*this);
    rapidjson::StringStream stream(text.c_str());
    const rapidjson::ParseResult result = rapidjson::Reader().Parse<parse_flags>(stream, builder);
    if (result.IsError()) {
        const std::size_t offset = std::min(result.Offset(), text.size());
        error_ = builder.refusal().value_or(Error{ErrorCode::bad_file, explain_syntax(text, offset, result.Code())});
        error_->message.insert(0, line_and_column(text, offset) + ": ");
    }
}

JsonValue JsonDocument::root() { return {*this, 0}; }

std::uint32_t JsonDocument::after(std::uint32_t node) const {
    return nodes_[node].kind >= JsonKind::list ? nodes_[node].link : node + 1;
}

std::string_view JsonDocument::text(std::uint32_t node) const {
    const Node& scalar = nodes_[node];
    return scalar.kind >= JsonKind::list ? std::string_view{}
                                         : std::string_view(texts_).substr(scalar.link, scalar.size);
}

// Only an error needs a place, so it is found then, by walking down from the root.
std::string JsonDocument::place(std::uint32_t node) const {
    std::string result;
    for (std::uint32_t parent = 0; parent < node;) {
        const std::uint32_t key_count = nodes_[parent].kind == JsonKind::object ? 1 : 0;
        std::uint32_t child = parent + 1 + key_count;
        std::size_t index = 0;
        for (; after(child) <= node; child = after(child) + key_count) {
            ++index;
        }
        result += key_count == 1 ? '.' + key_in_place(text(child - 1)) : '[' + std::to_string(index) + ']';
        parent = child;
    }
    return result;
}

std::optional<JsonValue> JsonValue::find(std::string_view key) const {
    JsonValue member = first();
    for (std::size_t left = kind() == JsonKind::object ? size() : 0; left > 0; --left, member = member.next().next()) {
        if (member.text() == key) {
            return member.next();
        }
    }
    return std::nullopt;
}

void JsonValue::fail(std::string_view cause, std::string_view inside) const {
    if (!ok()) {
        return;
    }
    std::string place = document_->place(node_) + std::string(inside);
    place.erase(0, place.starts_with('.') ? 1 : 0);
    document_->error_ = Error{ErrorCode::bad_file, (place.empty() ? "" : place + ": ") + std::string(cause)};
}

void JsonValue::reject(std::string_view wanted) const {
    constexpr std::size_t max_number_size = 40;
    std::string found(text().substr(0, max_number_size));
    if (kind() == JsonKind::string) {
        found = "the string " + in_quotes(text());
    } else if (kind() == JsonKind::list) {
        found = "a list of " + std::to_string(size());
    } else if (kind() == JsonKind::object) {
        found = "an object";
    }
    fail("expected " + std::string(wanted) + ", found " + found);
}

bool JsonValue::expect(JsonKind wanted_kind, std::string_view wanted) const {
    if (kind() != wanted_kind) {
        reject(wanted);
    }
    return kind() == wanted_kind;
}

}  // namespace carom::scene_file
