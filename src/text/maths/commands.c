#include "text/maths/maths.h"

/* clang-format off */
#define LETTER(name, text) {name, TERM_LETTER, ROLE_ORDINARY, text, 0, 0}
#define SIGN(name, text) {name, TERM_UPRIGHT, ROLE_ORDINARY, text, 0, 0}
#define BINARY(name, text) {name, TERM_UPRIGHT, ROLE_BINARY, text, 0, 0}
#define RELATION(name, text) {name, TERM_UPRIGHT, ROLE_RELATION, text, 0, 0}
#define OPEN(name, text) {name, TERM_UPRIGHT, ROLE_OPEN, text, 0, 0}
#define CLOSE(name, text) {name, TERM_UPRIGHT, ROLE_CLOSE, text, 0, 0}
#define INNER(name, text) {name, TERM_UPRIGHT, ROLE_INNER, text, 0, 0}
#define FUNCTION(name) {name, TERM_UPRIGHT, ROLE_OPERATOR, name, LIMITS_BESIDE, 0}
#define EXTREME(name) {name, TERM_UPRIGHT, ROLE_OPERATOR, name, LIMITS_STACKED, 0}
#define LARGE(name, text, limits) {name, TERM_LARGE, ROLE_OPERATOR, text, limits, 0}
#define SPACE(name, ems) {name, TERM_SPACE, ROLE_ORDINARY, "", 0, ems}
#define FONT(name, font) {name, TERM_FONT, ROLE_ORDINARY, "", font, 0}
#define WORDS_IN(name, font) {name, TERM_WORDS, ROLE_ORDINARY, "", font, 0}
#define ACCENT(name, accent, text) {name, TERM_ACCENT, ROLE_ORDINARY, text, accent, 0}
#define FRACTION(name, size) {name, TERM_FRACTION, ROLE_ORDINARY, "", size, 0}
#define BIG(name, ems) {name, TERM_BIG, ROLE_ORDINARY, "", 0, ems}, \
    {name "l", TERM_BIG, ROLE_OPEN, "", 0, ems}, {name "r", TERM_BIG, ROLE_CLOSE, "", 0, ems}

const TexCommand maths_commands[] = {
    LETTER("alpha", "α"), LETTER("beta", "β"), LETTER("gamma", "γ"), LETTER("delta", "δ"),
    LETTER("epsilon", "ϵ"), LETTER("varepsilon", "ε"), LETTER("zeta", "ζ"), LETTER("eta", "η"),
    LETTER("theta", "θ"), LETTER("vartheta", "ϑ"), LETTER("iota", "ι"), LETTER("kappa", "κ"),
    LETTER("lambda", "λ"), LETTER("mu", "μ"), LETTER("nu", "ν"), LETTER("xi", "ξ"),
    LETTER("omicron", "ο"), LETTER("pi", "π"), LETTER("varpi", "ϖ"), LETTER("rho", "ρ"),
    LETTER("varrho", "ϱ"), LETTER("sigma", "σ"), LETTER("varsigma", "ς"), LETTER("tau", "τ"),
    LETTER("upsilon", "υ"), LETTER("phi", "ϕ"), LETTER("varphi", "φ"), LETTER("chi", "χ"),
    LETTER("psi", "ψ"), LETTER("omega", "ω"), LETTER("hbar", "ħ"), LETTER("imath", "ı"),
    LETTER("jmath", "ȷ"),

    SIGN("Gamma", "Γ"), SIGN("Delta", "Δ"), SIGN("Theta", "Θ"), SIGN("Lambda", "Λ"),
    SIGN("Xi", "Ξ"), SIGN("Pi", "Π"), SIGN("Sigma", "Σ"), SIGN("Upsilon", "Υ"), SIGN("Phi", "Φ"),
    SIGN("Psi", "Ψ"), SIGN("Omega", "Ω"),

    SIGN("ell", "ℓ"), SIGN("partial", "∂"), SIGN("nabla", "∇"), SIGN("infty", "∞"),
    SIGN("degree", "°"), SIGN("prime", "′"), SIGN("angle", "∠"), SIGN("forall", "∀"),
    SIGN("exists", "∃"), SIGN("neg", "¬"), SIGN("emptyset", "∅"), SIGN("dagger", "†"),
    SIGN("top", "⊤"), SIGN("vert", "|"), SIGN("Vert", "‖"), SIGN("|", "‖"),
    SIGN("backslash", "\\"), SIGN("%", "%"), SIGN("$", "$"), SIGN("&", "&"), SIGN("#", "#"),
    SIGN("_", "_"), INNER("dots", "…"), INNER("ldots", "…"), INNER("cdots", "···"),
    {"colon", TERM_UPRIGHT, ROLE_PUNCTUATION, ":", 0, 0},

    BINARY("pm", "±"), BINARY("mp", "∓"), BINARY("times", "×"), BINARY("div", "÷"),
    BINARY("cdot", "·"), BINARY("ast", "∗"), BINARY("star", "⋆"), BINARY("circ", "∘"),
    BINARY("bullet", "•"), BINARY("oplus", "⊕"), BINARY("otimes", "⊗"), BINARY("wedge", "∧"),
    BINARY("vee", "∨"), BINARY("cup", "∪"), BINARY("cap", "∩"), BINARY("bmod", "mod"),

    RELATION("le", "≤"), RELATION("leq", "≤"), RELATION("ge", "≥"), RELATION("geq", "≥"),
    RELATION("lt", "<"), RELATION("gt", ">"), RELATION("ne", "≠"), RELATION("neq", "≠"),
    RELATION("approx", "≈"), RELATION("sim", "∼"), RELATION("simeq", "≃"), RELATION("cong", "≅"),
    RELATION("equiv", "≡"), RELATION("propto", "∝"), RELATION("ll", "≪"), RELATION("gg", "≫"),
    RELATION("lesssim", "≲"), RELATION("gtrsim", "≳"), RELATION("in", "∈"),
    RELATION("notin", "∉"), RELATION("subset", "⊂"), RELATION("subseteq", "⊆"),
    RELATION("perp", "⊥"), RELATION("parallel", "∥"), RELATION("mid", "|"),
    RELATION("to", "→"), RELATION("rightarrow", "→"), RELATION("leftarrow", "←"),
    RELATION("gets", "←"), RELATION("leftrightarrow", "↔"), RELATION("Rightarrow", "⇒"),
    RELATION("Leftarrow", "⇐"), RELATION("Leftrightarrow", "⇔"), RELATION("implies", "⟹"),
    RELATION("iff", "⟺"), RELATION("longrightarrow", "⟶"), RELATION("mapsto", "↦"),
    RELATION("uparrow", "↑"), RELATION("downarrow", "↓"),

    OPEN("{", "{"), CLOSE("}", "}"), OPEN("langle", "⟨"), CLOSE("rangle", "⟩"),
    OPEN("lfloor", "⌊"), CLOSE("rfloor", "⌋"), OPEN("lceil", "⌈"), CLOSE("rceil", "⌉"),
    OPEN("lvert", "|"), CLOSE("rvert", "|"), OPEN("lVert", "‖"), CLOSE("rVert", "‖"),
    {"left", TERM_FENCED, ROLE_INNER, "", 0, 0},
    BIG("big", 1.2), BIG("Big", 1.7), BIG("bigg", 2.2), BIG("Bigg", 2.7),

    FUNCTION("sin"), FUNCTION("cos"), FUNCTION("tan"), FUNCTION("cot"), FUNCTION("sec"),
    FUNCTION("csc"), FUNCTION("arcsin"), FUNCTION("arccos"), FUNCTION("arctan"), FUNCTION("sinh"),
    FUNCTION("cosh"), FUNCTION("tanh"), FUNCTION("coth"), FUNCTION("exp"), FUNCTION("ln"),
    FUNCTION("log"), FUNCTION("det"), FUNCTION("dim"), FUNCTION("arg"), FUNCTION("sgn"),
    FUNCTION("Re"), FUNCTION("Im"), EXTREME("lim"), EXTREME("max"), EXTREME("min"),
    EXTREME("sup"), EXTREME("inf"), {"operatorname", TERM_WORDS, ROLE_OPERATOR, "", MATHS_ROMAN, 0},

    LARGE("sum", "∑", LIMITS_STACKED), LARGE("prod", "∏", LIMITS_STACKED),
    LARGE("int", "∫", LIMITS_BESIDE), LARGE("iint", "∫∫", LIMITS_BESIDE),
    LARGE("oint", "∮", LIMITS_BESIDE),

    SPACE(",", 0.17), SPACE(":", 0.22), SPACE(";", 0.28), SPACE("!", -0.12), SPACE(" ", 0.28),
    SPACE("quad", 1), SPACE("qquad", 2),

    FONT("mathrm", MATHS_ROMAN), FONT("mathsf", MATHS_ROMAN), FONT("mathit", MATHS_ITALIC),
    FONT("mathcal", MATHS_ITALIC), FONT("mathbf", MATHS_BOLD),
    FONT("boldsymbol", MATHS_BOLD_ITALIC), FONT("bm", MATHS_BOLD_ITALIC),
    WORDS_IN("text", MATHS_ROMAN), WORDS_IN("textrm", MATHS_ROMAN),
    WORDS_IN("textit", MATHS_ITALIC), WORDS_IN("textbf", MATHS_BOLD),

    ACCENT("dot", ACCENT_DOT, "\u0307"), ACCENT("ddot", ACCENT_DOUBLE_DOT, "\u0308"),
    ACCENT("dddot", ACCENT_TRIPLE_DOT, "\u20DB"), ACCENT("hat", ACCENT_HAT, "\u0302"),
    ACCENT("widehat", ACCENT_HAT, "\u0302"), ACCENT("tilde", ACCENT_TILDE, "\u0303"),
    ACCENT("widetilde", ACCENT_TILDE, "\u0303"), ACCENT("bar", ACCENT_BAR, "\u0304"),
    ACCENT("vec", ACCENT_ARROW, "\u20D7"), ACCENT("overrightarrow", ACCENT_ARROW, "\u20D7"),
    ACCENT("overline", ACCENT_OVERLINE, "\u0305"), ACCENT("underline", ACCENT_UNDERLINE, "\u0332"),

    FRACTION("frac", FRACTION_AUTO), FRACTION("dfrac", FRACTION_DISPLAY),
    FRACTION("tfrac", FRACTION_SMALL), {"sqrt", TERM_ROOT, ROLE_ORDINARY, "", 0, 0},
    {"displaystyle", TERM_STYLE, ROLE_ORDINARY, "", true, 0},
    {"textstyle", TERM_STYLE, ROLE_ORDINARY, "", false, 0},
};
/* clang-format on */

const size_t maths_command_count = COUNT_OF(maths_commands);
