#include "schema/colour.h"

#include "base/format.h"
#include "base/geometry.h"
#include "base/spelling.h"

#include <string.h>
#include <strings.h>

static const struct {
    const char *name;
    uint32_t rgb;
} named_colours[] = {{"aliceblue", 0xF0F8FF},
                     {"antiquewhite", 0xFAEBD7},
                     {"aqua", 0x00FFFF},
                     {"aquamarine", 0x7FFFD4},
                     {"azure", 0xF0FFFF},
                     {"beige", 0xF5F5DC},
                     {"bisque", 0xFFE4C4},
                     {"black", 0x000000},
                     {"blanchedalmond", 0xFFEBCD},
                     {"blue", 0x0000FF},
                     {"blueviolet", 0x8A2BE2},
                     {"brown", 0xA52A2A},
                     {"burlywood", 0xDEB887},
                     {"cadetblue", 0x5F9EA0},
                     {"chartreuse", 0x7FFF00},
                     {"chocolate", 0xD2691E},
                     {"coral", 0xFF7F50},
                     {"cornflowerblue", 0x6495ED},
                     {"cornsilk", 0xFFF8DC},
                     {"crimson", 0xDC143C},
                     {"cyan", 0x00FFFF},
                     {"darkblue", 0x00008B},
                     {"darkcyan", 0x008B8B},
                     {"darkgoldenrod", 0xB8860B},
                     {"darkgray", 0xA9A9A9},
                     {"darkgreen", 0x006400},
                     {"darkgrey", 0xA9A9A9},
                     {"darkkhaki", 0xBDB76B},
                     {"darkmagenta", 0x8B008B},
                     {"darkolivegreen", 0x556B2F},
                     {"darkorange", 0xFF8C00},
                     {"darkorchid", 0x9932CC},
                     {"darkred", 0x8B0000},
                     {"darksalmon", 0xE9967A},
                     {"darkseagreen", 0x8FBC8F},
                     {"darkslateblue", 0x483D8B},
                     {"darkslategray", 0x2F4F4F},
                     {"darkslategrey", 0x2F4F4F},
                     {"darkturquoise", 0x00CED1},
                     {"darkviolet", 0x9400D3},
                     {"deeppink", 0xFF1493},
                     {"deepskyblue", 0x00BFFF},
                     {"dimgray", 0x696969},
                     {"dimgrey", 0x696969},
                     {"dodgerblue", 0x1E90FF},
                     {"firebrick", 0xB22222},
                     {"floralwhite", 0xFFFAF0},
                     {"forestgreen", 0x228B22},
                     {"fuchsia", 0xFF00FF},
                     {"gainsboro", 0xDCDCDC},
                     {"ghostwhite", 0xF8F8FF},
                     {"gold", 0xFFD700},
                     {"goldenrod", 0xDAA520},
                     {"gray", 0x808080},
                     {"green", 0x008000},
                     {"greenyellow", 0xADFF2F},
                     {"grey", 0x808080},
                     {"honeydew", 0xF0FFF0},
                     {"hotpink", 0xFF69B4},
                     {"indianred", 0xCD5C5C},
                     {"indigo", 0x4B0082},
                     {"ivory", 0xFFFFF0},
                     {"khaki", 0xF0E68C},
                     {"lavender", 0xE6E6FA},
                     {"lavenderblush", 0xFFF0F5},
                     {"lawngreen", 0x7CFC00},
                     {"lemonchiffon", 0xFFFACD},
                     {"lightblue", 0xADD8E6},
                     {"lightcoral", 0xF08080},
                     {"lightcyan", 0xE0FFFF},
                     {"lightgoldenrodyellow", 0xFAFAD2},
                     {"lightgray", 0xD3D3D3},
                     {"lightgreen", 0x90EE90},
                     {"lightgrey", 0xD3D3D3},
                     {"lightpink", 0xFFB6C1},
                     {"lightsalmon", 0xFFA07A},
                     {"lightseagreen", 0x20B2AA},
                     {"lightskyblue", 0x87CEFA},
                     {"lightslategray", 0x778899},
                     {"lightslategrey", 0x778899},
                     {"lightsteelblue", 0xB0C4DE},
                     {"lightyellow", 0xFFFFE0},
                     {"lime", 0x00FF00},
                     {"limegreen", 0x32CD32},
                     {"linen", 0xFAF0E6},
                     {"magenta", 0xFF00FF},
                     {"maroon", 0x800000},
                     {"mediumaquamarine", 0x66CDAA},
                     {"mediumblue", 0x0000CD},
                     {"mediumorchid", 0xBA55D3},
                     {"mediumpurple", 0x9370DB},
                     {"mediumseagreen", 0x3CB371},
                     {"mediumslateblue", 0x7B68EE},
                     {"mediumspringgreen", 0x00FA9A},
                     {"mediumturquoise", 0x48D1CC},
                     {"mediumvioletred", 0xC71585},
                     {"midnightblue", 0x191970},
                     {"mintcream", 0xF5FFFA},
                     {"mistyrose", 0xFFE4E1},
                     {"moccasin", 0xFFE4B5},
                     {"navajowhite", 0xFFDEAD},
                     {"navy", 0x000080},
                     {"oldlace", 0xFDF5E6},
                     {"olive", 0x808000},
                     {"olivedrab", 0x6B8E23},
                     {"orange", 0xFFA500},
                     {"orangered", 0xFF4500},
                     {"orchid", 0xDA70D6},
                     {"palegoldenrod", 0xEEE8AA},
                     {"palegreen", 0x98FB98},
                     {"paleturquoise", 0xAFEEEE},
                     {"palevioletred", 0xDB7093},
                     {"papayawhip", 0xFFEFD5},
                     {"peachpuff", 0xFFDAB9},
                     {"peru", 0xCD853F},
                     {"pink", 0xFFC0CB},
                     {"plum", 0xDDA0DD},
                     {"powderblue", 0xB0E0E6},
                     {"purple", 0x800080},
                     {"rebeccapurple", 0x663399},
                     {"red", 0xFF0000},
                     {"rosybrown", 0xBC8F8F},
                     {"royalblue", 0x4169E1},
                     {"saddlebrown", 0x8B4513},
                     {"salmon", 0xFA8072},
                     {"sandybrown", 0xF4A460},
                     {"seagreen", 0x2E8B57},
                     {"seashell", 0xFFF5EE},
                     {"sienna", 0xA0522D},
                     {"silver", 0xC0C0C0},
                     {"skyblue", 0x87CEEB},
                     {"slateblue", 0x6A5ACD},
                     {"slategray", 0x708090},
                     {"slategrey", 0x708090},
                     {"snow", 0xFFFAFA},
                     {"springgreen", 0x00FF7F},
                     {"steelblue", 0x4682B4},
                     {"tan", 0xD2B48C},
                     {"teal", 0x008080},
                     {"thistle", 0xD8BFD8},
                     {"tomato", 0xFF6347},
                     {"turquoise", 0x40E0D0},
                     {"violet", 0xEE82EE},
                     {"wheat", 0xF5DEB3},
                     {"white", 0xFFFFFF},
                     {"whitesmoke", 0xF5F5F5},
                     {"yellow", 0xFFFF00},
                     {"yellowgreen", 0x9ACD32}};

const char *colour_name(size_t index) {
    return index < COUNT_OF(named_colours) ? named_colours[index].name : NULL;
}

static bool read_hex(const char *digits, Colour *out) {
    static const char hex_digits[] = "0123456789abcdefABCDEF";
    const size_t length = strlen(digits), width = length > 4 ? 2 : 1;
    if (strspn(digits, hex_digits) != length || length < 3 || length > 8 || length % width)
        return false;
    float parts[4] = {0, 0, 0, 1};
    for (size_t i = 0; i < length / width; i++) {
        size_t code = 0;
        for (size_t k = 0; k < 2; k++) {
            const size_t place =
                (size_t)(strchr(hex_digits, digits[i * width + k % width]) - hex_digits);
            code = code << 4 | (place < 16 ? place : place - 6);
        }
        parts[i] = (float)code / 255;
    }
    *out = (Colour){parts[0], parts[1], parts[2], parts[3]};
    return true;
}

/* One argument, as a share of `whole` or in per cent. A hue is a share of a turn, and wraps. */
static bool read_argument(const char **text, double whole, bool hue, double *out) {
    static const struct {
        const char *name;
        double whole;
    } units[] = {{"%", 100}, {"deg", 360}, {"°", 360}, {"grad", 400}, {"rad", 2 * PI}, {"turn", 1}};
    char *end;
    const double number = parse_double(*text, &end);
    if (end == *text || !isfinite(number)) return false;
    for (size_t i = hue; i < (hue ? COUNT_OF(units) : 1); i++) {
        if (strncasecmp(end, units[i].name, strlen(units[i].name)) != 0) continue;
        end += strlen(units[i].name);
        whole = units[i].whole;
        break;
    }
    *out = hue ? number / whole - floor(number / whole) : number / whole;
    *text = end + strspn(end, " ");
    if (**text == ',' || **text == '/') ++*text;
    return *out >= 0 && *out <= 1;
}

/* A channel of the fully saturated colour of a hue; red peaks at 0, green at 1/3, blue at 2/3. */
static double pure_channel(double hue, double peak) {
    return clamp(2 - 6 * fabs(remainder(hue - peak, 1)), 0, 1);
}

static bool read_function(const char *text, Colour *out) {
    const bool rgb = !strncasecmp(text, "rgb", 3), hsl = !strncasecmp(text, "hsl", 3);
    if (!rgb && !hsl && strncasecmp(text, "hwb", 3) != 0) return false;
    text += 3 + (text[3] == 'a' || text[3] == 'A');
    text += strspn(text, " ");
    if (*text++ != '(') return false;
    double given[4] = {0, 0, 0, 1};
    for (size_t i = 0; i < 4 && (i < 3 || *text != ')'); i++)
        if (!read_argument(&text, i == 3 ? 1 : rgb ? 255 : i ? 100 : 360, !rgb && !i, &given[i]))
            return false;
    float parts[3];
    for (size_t i = 0; i < 3; i++) {
        const double pure = pure_channel(given[0], (double)i / 3),
                     grey = fmax(given[1] + given[2], 1);
        const double chroma = (1 - fabs(2 * given[2] - 1)) * given[1];
        parts[i] = (float)(rgb   ? given[i]
                           : hsl ? given[2] + chroma * (pure - 0.5)
                                 : (pure * (grey - given[1] - given[2]) + given[1]) / grey);
    }
    if (strcmp(text, ")") != 0) return false;
    *out = (Colour){parts[0], parts[1], parts[2], (float)given[3]};
    return true;
}

bool colour_read(const char *name, Text text, Colour *out, Diag *diag) {
    if (*text.text == '#' ? read_hex(text.text + 1, out) : read_function(text.text, out))
        return true;
    char word[32] = ""; /* "steel blue" is steelblue */
    size_t length = 0;
    for (const char *at = text.text; *at && length + 1 < sizeof word; at++)
        if (!strchr(" _-", *at)) word[length++] = *at;
    if (same_word(word, "transparent")) return read_hex("0000", out);
    Suggestion near = {.word = word};
    for (size_t i = 0; i < COUNT_OF(named_colours); i++) {
        suggestion_offer(&near, named_colours[i].name);
        if (!same_word(named_colours[i].name, word)) continue;
        *out = (Colour)COLOUR_HEX(named_colours[i].rgb);
        return true;
    }
    Colour unmarked;
    diag_error(diag, text.where, "\"%s\" cannot be \"%.60s\"", name, text.text);
    if (read_hex(text.text, &unmarked)) return diag_hint(diag, "write \"#%s\"", text.text);
    if (strchr(text.text, '('))
        return diag_hint(diag, "write rgb(65 140 240), from 0 to 255, or hsl(214 85%% 60%%); any "
                               "opacity comes last, from 0 to 1");
    if (near.best) return diag_hint(diag, "did you mean \"%s\"?", near.best);
    return diag_hint(diag, "write a colour as \"#rrggbb\" or \"#rgb\", or a name such as orange");
}
