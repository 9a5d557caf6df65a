/* The commands that can be written in terms of others. */
#include "text/maths/tokens.h"

typedef struct BuiltinMacro {
    const char *name, *body;
} BuiltinMacro;

/* clang-format off */
static const BuiltinMacro macros[] = {
    /* Space */
    {",", "\\kern3mu"}, {":", "\\kern4mu"}, {">", "\\kern4mu"}, {";", "\\kern5mu"},
    {"!", "\\kern-3mu"}, {" ", "\\kern0.28em"}, {"space", "\\ "}, {"nobreakspace", "\\ "},
    {"thinspace", "\\,"}, {"medspace", "\\:"}, {"thickspace", "\\;"}, {"negthinspace", "\\!"},
    {"negmedspace", "\\kern-4mu"}, {"negthickspace", "\\kern-5mu"}, {"enspace", "\\kern0.5em"},
    {"enskip", "\\kern0.5em"}, {"quad", "\\kern1em"}, {"qquad", "\\kern2em"}, {"mkern", "\\kern"},
    {"hskip", "\\kern"}, {"mskip", "\\kern"}, {"hspace", "\\kern{#1}"}, {"hspace*", "\\kern{#1}"},
    {"mspace", "\\kern{#1}"}, {"mathstrut", "\\vphantom{(}"}, {"strut", "\\rule[-0.3em]{0em}{1.2em}"},

    /* What means nothing in a picture */
    {"relax", ""}, {"nobreak", ""}, {"allowbreak", ""}, {"nonumber", ""}, {"notag", ""}, {"/", ""},
    {"-", ""}, {"global", ""}, {"long", ""}, {"protect", ""}, {"noexpand", ""}, {"expandafter", ""},
    {"DOTSB", ""}, {"DOTSI", ""}, {"DOTSX", ""}, {"ensuremath", "#1"}, {"href", "#2"},
    {"htmlClass", "#2"}, {"htmlId", "#2"}, {"htmlStyle", "#2"}, {"htmlData", "#2"},

    /* Other names */
    {"gdef", "\\def"}, {"edef", "\\def"}, {"xdef", "\\def"}, {"renewcommand", "\\newcommand"},
    {"bgroup", "{"}, {"egroup", "}"}, {"begingroup", "{"}, {"endgroup", "}"}, {"cr", "\\\\ "},
    {"newline", "\\\\ "}, {"Bbb", "\\mathbb"}, {"bold", "\\mathbf"}, {"frak", "\\mathfrak"},
    {"mathscr", "\\mathcal"}, {"mathds", "\\mathbb"}, {"mathbbm", "\\mathbb"},
    {"bm", "\\boldsymbol"}, {"pmb", "\\boldsymbol"}, {"hbox", "\\text"}, {"mbox", "\\text"},
    {"textsf", "\\text"}, {"textsl", "\\textit"}, {"textrm", "\\textup"}, {"url", "\\texttt"},
    {"rq", "'"}, {"underbar", "\\underline{\\text{#1}}"}, {"fbox", "\\boxed{\\text{#1}}"},
    {"llap", "\\mathllap{\\text{#1}}"}, {"rlap", "\\mathrlap{\\text{#1}}"},
    {"clap", "\\mathclap{\\text{#1}}"}, {"angln", "{\\angl n}"},
    {"textsuperscript", "{\\mathnormal{^{\\text{#1}}}}"},
    {"textsubscript", "{\\mathnormal{_{\\text{#1}}}}"},

    /* Fractions and stacks */
    {"dfrac", "{\\displaystyle\\frac{#1}{#2}}"}, {"tfrac", "{\\textstyle\\frac{#1}{#2}}"},
    {"cfrac", "{\\displaystyle\\frac{\\strut#1}{\\displaystyle\\strut#2}}"},
    {"nicefrac", "{{}^{#1}\\!/_{\\!#2}}"}, {"sfrac", "\\nicefrac"},
    {"binom", "{{#1}\\choose{#2}}"}, {"dbinom", "{\\displaystyle\\binom{#1}{#2}}"},
    {"tbinom", "{\\textstyle\\binom{#1}{#2}}"},
    {"stackrel", "\\mathrel{\\mathop{#2}\\limits^{#1}}"},
    {"substack", "\\begin{subarray}{c}#1\\end{subarray}"},
    {"cancelto", "\\cancel{#2}^{#1}"},
    {"tag", "\\qquad\\text{(#1)}"}, {"tag*", "\\qquad\\text{#1}"},

    /* Operators */
    {"operatorname*", "\\mathop{\\mathrm{#1}}"},
    {"operatornamewithlimits", "\\operatorname*"},
    {"limsup", "\\operatorname*{lim\\,sup}"}, {"liminf", "\\operatorname*{lim\\,inf}"},
    {"injlim", "\\operatorname*{inj\\,lim}"}, {"projlim", "\\operatorname*{proj\\,lim}"},
    {"argmax", "\\operatorname*{arg\\,max}"}, {"argmin", "\\operatorname*{arg\\,min}"},
    {"varlimsup", "\\operatorname*{\\overline{lim}}"},
    {"varliminf", "\\operatorname*{\\underline{lim}}"},
    {"varinjlim", "\\operatorname*{\\underrightarrow{lim}}"},
    {"varprojlim", "\\operatorname*{\\underleftarrow{lim}}"},
    {"idotsint", "\\int\\!\\cdots\\!\\int"},
    {"bmod", "\\mathbin{\\mathrm{mod}}"}, {"mod", "\\kern12mu\\mathrm{mod}\\kern6mu#1"},
    {"pod", "\\kern8mu(#1)"}, {"pmod", "\\pod{\\mathrm{mod}\\kern6mu#1}"},

    /* Symbols of several parts */
    {"iff", "\\;\\Longleftrightarrow\\;"}, {"implies", "\\;\\Longrightarrow\\;"},
    {"impliedby", "\\;\\Longleftarrow\\;"}, {"colon", "\\kern2mu{:}\\kern6mu"},
    {"Coloneqq", "∷="}, {"coloncolonequals", "∷="}, {"Eqqcolon", "=∷"}, {"equalscoloncolon", "=∷"},
    {"coloneq", "∶\\mathrel-"}, {"colonminus", "∶\\mathrel-"}, {"Coloneq", "∷\\mathrel-"},
    {"coloncolonminus", "∷\\mathrel-"}, {"Eqcolon", "\\mathrel-∷"},
    {"minuscoloncolon", "\\mathrel-∷"}, {"colonapprox", "∶≈"}, {"Colonapprox", "∷≈"},
    {"coloncolonapprox", "∷≈"}, {"approxcolon", "≈∶"}, {"approxcoloncolon", "≈∷"},
    {"colonsim", "∶∼"}, {"Colonsim", "∷∼"}, {"coloncolonsim", "∷∼"}, {"simcolon", "∼∶"},
    {"simcoloncolon", "∼∷"},
    {"varGamma", "\\mathit\\Gamma"}, {"varDelta", "\\mathit\\Delta"}, {"varTheta", "\\mathit\\Theta"},
    {"varLambda", "\\mathit\\Lambda"}, {"varXi", "\\mathit\\Xi"}, {"varPi", "\\mathit\\Pi"},
    {"varSigma", "\\mathit\\Sigma"}, {"varUpsilon", "\\mathit\\Upsilon"}, {"varPhi", "\\mathit\\Phi"},
    {"varPsi", "\\mathit\\Psi"}, {"varOmega", "\\mathit\\Omega"},
    {"TeX", "\\mathrm{T\\kern-0.17em\\raisebox{-0.22em}{$\\rm E$}\\kern-0.12emX}"},
    {"LaTeX", "\\mathrm{L\\kern-0.34em\\raisebox{0.2em}{$\\scriptstyle\\rm A$}\\kern-0.15em}\\TeX"},
    {"KaTeX", "\\mathrm{K\\kern-0.17em\\raisebox{0.2em}{$\\scriptstyle\\rm A$}\\kern-0.15em}\\TeX"},

    /* Brackets */
    {"bra", "\\mathinner{\\langle{#1}|}"}, {"ket", "\\mathinner{|{#1}\\rangle}"},
    {"braket", "\\mathinner{\\langle{#1}\\rangle}"},
    {"Bra", "\\left\\langle#1\\right|"}, {"Ket", "\\left|#1\\right\\rangle"},

    /* Colours as commands */
    {"red", "\\textcolor{red}"}, {"green", "\\textcolor{green}"}, {"blue", "\\textcolor{blue}"},
    {"orange", "\\textcolor{orange}"}, {"pink", "\\textcolor{pink}"}, {"gray", "\\textcolor{gray}"},
    {"purple", "\\textcolor{purple}"},

    /* Of LaTeX's physics package */
    {"abs", "\\left|#1\\right|"}, {"abs*", "\\lvert#1\\rvert"}, {"norm", "\\left\\|#1\\right\\|"},
    {"norm*", "\\lVert#1\\rVert"}, {"eval", "\\left.#1\\vphantom{\\int}\\right|"},
    {"order", "\\mathcal{O}\\!\\left(#1\\right)"}, {"expval", "\\left\\langle#1\\right\\rangle"},
    {"comm", "\\left[#1,#2\\right]"}, {"pb", "\\left\\{#1,#2\\right\\}"},
    {"pqty", "\\left(#1\\right)"}, {"bqty", "\\left[#1\\right]"}, {"Bqty", "\\left\\{#1\\right\\}"},
    {"vqty", "\\left|#1\\right|"}, {"pmqty", "\\begin{pmatrix}#1\\end{pmatrix}"},
    {"bmqty", "\\begin{bmatrix}#1\\end{bmatrix}"}, {"vmqty", "\\begin{vmatrix}#1\\end{vmatrix}"},
    {"vb", "\\mathbf"}, {"vb*", "\\boldsymbol"}, {"va", "\\vec{\\mathbf{#1}}"},
    {"va*", "\\vec{\\boldsymbol{#1}}"}, {"vu", "\\hat{\\mathbf{#1}}"},
    {"vu*", "\\hat{\\boldsymbol{#1}}"}, {"vdot", "\\cdot"}, {"cross", "\\times"},
    {"grad", "\\boldsymbol\\nabla"}, {"divergence", "\\grad\\cdot"}, {"curl", "\\grad\\times"},
    {"laplacian", "\\nabla^2"}, {"qq", "\\quad\\text{#1}\\quad"},
    {"derivative", "\\dv"}, {"odv", "\\dv"}, {"partialderivative", "\\pdv"},

    /* Of siunitx */
    {"unit", "\\si"}, {"qtyrange", "\\SIrange"}, {"numrange", "\\num{#1}\\text{ to }\\num{#2}"},
    {"SIrange", "\\SI{#1}{#3}\\text{ to }\\SI{#2}{#3}"},
};
/* clang-format on */

const char *builtin_macro(const char *name, size_t length) {
    for (const BuiltinMacro *macro = macros; macro < macros + COUNT_OF(macros); macro++)
        if (*macro->name == *name && !strncmp(macro->name, name, length) && !macro->name[length])
            return macro->body;
    return NULL;
}

void visit_builtin_macros(CommandVisitor *visit, void *context) {
    for (size_t i = 0; i < COUNT_OF(macros); i++)
        visit(context, macros[i].name, strlen(macros[i].name));
}
