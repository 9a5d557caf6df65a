#include "text/maths/symbols.h"

#include <glib.h>
#include <string.h>

/* Commands of one kind. `list` holds each as " name=character", or for a function as " name=". */
typedef struct SymbolList {
    TermKind kind;
    AtomClass role;
    Limits limits;
    unsigned variant;
    const char *list;
} SymbolList;

/* clang-format off */
static const SymbolList lists[] = {
    {TERM_SYMBOL, ROLE_ORDINARY, .list =
     " alpha=α beta=β gamma=γ delta=δ epsilon=ϵ varepsilon=ε zeta=ζ eta=η theta=θ vartheta=ϑ"
     " iota=ι kappa=κ varkappa=ϰ lambda=λ mu=μ nu=ν xi=ξ omicron=ο pi=π varpi=ϖ rho=ρ varrho=ϱ"
     " sigma=σ varsigma=ς tau=τ upsilon=υ phi=ϕ varphi=φ chi=χ psi=ψ omega=ω digamma=ϝ thetasym=ϑ"
     " Alpha=Α Beta=Β Gamma=Γ Delta=Δ Epsilon=Ε Zeta=Ζ Eta=Η Theta=Θ Iota=Ι Kappa=Κ Lambda=Λ Mu=Μ"
     " Nu=Ν Xi=Ξ Omicron=Ο Pi=Π Rho=Ρ Sigma=Σ Tau=Τ Upsilon=Υ Phi=Φ Chi=Χ Psi=Ψ Omega=Ω"
     /* other letters */
     " partial=∂ nabla=∇ infty=∞ infin=∞ hbar=ℏ hslash=ℏ ell=ℓ imath=ı jmath=ȷ i=ı j=ȷ wp=℘"
     " weierp=℘ Re=ℜ real=ℜ Im=ℑ image=ℑ aleph=ℵ alef=ℵ alefsym=ℵ beth=ℶ gimel=ℷ daleth=ℸ eth=ð"
     " mho=℧ Finv=Ⅎ Game=⅁ Bbbk=𝕜 N=ℕ natnums=ℕ Z=ℤ R=ℝ reals=ℝ Reals=ℝ cnums=ℂ Complex=ℂ"
     " ss=ß ae=æ AE=Æ oe=œ OE=Œ o=ø O=Ø aa=å AA=Å"
     /* logic and geometry */
     " forall=∀ exists=∃ exist=∃ nexists=∄ neg=¬ lnot=¬ top=⊤ emptyset=∅ empty=∅"
     " varnothing=⌀ complement=∁ angle=∠ measuredangle=∡ sphericalangle=∢ degree=° prime=′"
     " backprime=‵ surd=√ vdots=⋮ varvdots=⋮ vert=| Vert=‖ |=‖ backslash=\\ diagup=╱ diagdown=╲"
     " triangle=△ triangledown=▽ blacktriangle=▲ blacktriangledown=▼ square=□ Box=□"
     " blacksquare=■ lozenge=◊ Diamond=◊ blacklozenge=⧫ bigstar=★ checkmark=✓ maltese=✠"
     " flat=♭ natural=♮ sharp=♯ clubsuit=♣ clubs=♣ diamondsuit=♢ diamonds=♢ heartsuit=♡ hearts=♡"
     " spadesuit=♠ spades=♠"
     /* of running text */
     " %=% $=$ &=& #=# _=_ S=§ sect=§ P=¶ dag=† ddag=‡ copyright=© circledR=® circledS=Ⓢ yen=¥"
     " pounds=£ mathsterling=£ lq=‘ textdagger=† textdaggerdbl=‡ textdollar=$ textunderscore=_"
     " textbraceleft={ textbraceright=} textless=< textgreater=> textbar=| textbardbl=‖"
     " textasciitilde=~ textasciicircum=^ textbackslash=\\ textellipsis=… textendash=–"
     " textemdash=— textquoteleft=‘ textquoteright=’ textquotedblleft=“ textquotedblright=”"
     " textdegree=° textsterling=£ textcopyright=© textregistered=® textmu=µ "},
    {TERM_SYMBOL, ROLE_BINARY, .list =
     " pm=± plusmn=± mp=∓ times=× div=÷ cdot=⋅ sdot=⋅ centerdot=· ast=∗ star=⋆ circ=∘ bullet=∙"
     " bull=• bigcirc=◯ diamond=⋄ dagger=† ddagger=‡ Dagger=‡ oplus=⊕ ominus=⊖ otimes=⊗ oslash=⊘"
     " odot=⊙ circledcirc=⊚ circledast=⊛ circleddash=⊝ minuso=⊖ boxplus=⊞ boxminus=⊟ boxtimes=⊠"
     " boxdot=⊡ cap=∩ cup=∪ sqcap=⊓ sqcup=⊔ uplus=⊎ Cap=⋒ doublecap=⋒ Cup=⋓ doublecup=⋓"
     " setminus=∖ smallsetminus=∖ wedge=∧ land=∧ vee=∨ lor=∨ curlywedge=⋏ curlyvee=⋎ barwedge=⊼"
     " veebar=⊻ doublebarwedge=⌆ And=& wr=≀ amalg=⨿ intercal=⊺ dotplus=∔ divideontimes=⋇"
     " ltimes=⋉ rtimes=⋊ leftthreetimes=⋋ rightthreetimes=⋌ lessdot=⋖ gtrdot=⋗ lhd=⊲ rhd=⊳"
     " unlhd=⊴ unrhd=⊵ triangleleft=◁ triangleright=▷ bigtriangleup=△ bigtriangledown=▽ "},
    {TERM_SYMBOL, ROLE_RELATION, .list =
     " ne=≠ neq=≠ equiv=≡ approx=≈ thickapprox=≈ approxeq=≊ sim=∼ thicksim=∼ nsim=≁ simeq=≃"
     " eqsim=≂ backsim=∽ backsimeq=⋍ cong=≅ ncong=≇ asymp=≍ propto=∝ varpropto=∝ doteq=≐ Doteq=≑"
     " doteqdot=≑ risingdotseq=≓ fallingdotseq=≒ bumpeq=≏ Bumpeq=≎ eqcirc=≖ circeq=≗ triangleq=≜"
     " coloneqq=≔ colonequals=≔ eqqcolon=≕ equalscolon=≕ eqcolon=∹ minuscolon=∹ dblcolon=∷"
     " coloncolon=∷ ratio=∶ vcentcolon=∶ ordinarycolon=: therefore=∴ because=∵"
     /* order */
     " lt=< gt=> le=≤ leq=≤ ge=≥ geq=≥ leqq=≦ geqq=≧ leqslant=⩽ geqslant=⩾ eqslantless=⪕"
     " eqslantgtr=⪖ ll=≪ gg=≫ lll=⋘ llless=⋘ ggg=⋙ gggtr=⋙ lesssim=≲ gtrsim=≳ lessapprox=⪅"
     " gtrapprox=⪆ lessgtr=≶ gtrless=≷ lesseqgtr=⋚ gtreqless=⋛ lesseqqgtr=⪋ gtreqqless=⪌ nless=≮"
     " ngtr=≯ nleq=≰ ngeq=≱ nleqq=≰ ngeqq=≱ nleqslant=≰ ngeqslant=≱ lneq=⪇ gneq=⪈ lneqq=≨ gneqq=≩"
     " lvertneqq=≨ gvertneqq=≩ lnsim=⋦ gnsim=⋧ lnapprox=⪉ gnapprox=⪊ prec=≺ succ=≻ preceq=⪯"
     " succeq=⪰ preccurlyeq=≼ succcurlyeq=≽ curlyeqprec=⋞ curlyeqsucc=⋟ precsim=≾ succsim=≿"
     " precapprox=⪷ succapprox=⪸ nprec=⊀ nsucc=⊁ npreceq=⋠ nsucceq=⋡ precneqq=⪵ succneqq=⪶"
     " precnsim=⋨ succnsim=⋩ precnapprox=⪹ succnapprox=⪺"
     /* sets and logic */
     " in=∈ isin=∈ notin=∉ ni=∋ owns=∋ notni=∌ backepsilon=∍ subset=⊂ sub=⊂ supset=⊃ subseteq=⊆"
     " sube=⊆ supseteq=⊇ supe=⊇ subseteqq=⊆ supseteqq=⊇ Subset=⋐ Supset=⋑ nsubseteq=⊈ nsupseteq=⊉"
     " nsubseteqq=⊈ nsupseteqq=⊉ subsetneq=⊊ supsetneq=⊋ varsubsetneq=⊊ varsupsetneq=⊋"
     " subsetneqq=⊊ supsetneqq=⊋ varsubsetneqq=⊊ varsupsetneqq=⊋ sqsubset=⊏ sqsupset=⊐"
     " sqsubseteq=⊑ sqsupseteq=⊒ vdash=⊢ dashv=⊣ models=⊨ vDash=⊨ Vdash=⊩ Vvdash=⊪ nvdash=⊬"
     " nvDash=⊭ nVdash=⊮ nVDash=⊯"
     /* geometry */
     " perp=⊥ parallel=∥ shortparallel=∥ nparallel=∦ nshortparallel=∦ mid=∣ shortmid=∣ nmid=∤"
     " nshortmid=∤ bowtie=⋈ Join=⋈ smile=⌣ smallsmile=⌣ frown=⌢ smallfrown=⌢ between=≬"
     " pitchfork=⋔ vartriangle=△ vartriangleleft=⊲ vartriangleright=⊳ trianglelefteq=⊴"
     " trianglerighteq=⊵ ntriangleleft=⋪ ntriangleright=⋫ ntrianglelefteq=⋬ ntrianglerighteq=⋭"
     " blacktriangleleft=◀ blacktriangleright=▶ "},
    {TERM_SYMBOL, ROLE_RELATION, .list =
     " to=→ rightarrow=→ rarr=→ gets=← leftarrow=← larr=← leftrightarrow=↔ harr=↔ lrarr=↔"
     " Rightarrow=⇒ rArr=⇒ Rarr=⇒ Leftarrow=⇐ lArr=⇐ Larr=⇐ Leftrightarrow=⇔ hArr=⇔ Harr=⇔"
     " lrArr=⇔ Lrarr=⇔ longrightarrow=⟶ longleftarrow=⟵ longleftrightarrow=⟷ Longrightarrow=⟹"
     " Longleftarrow=⟸ Longleftrightarrow=⟺ mapsto=↦ mapsfrom=↤ longmapsto=⟼ uparrow=↑ uarr=↑"
     " downarrow=↓ darr=↓ updownarrow=↕ Uparrow=⇑ uArr=⇑ Uarr=⇑ Downarrow=⇓ dArr=⇓ Darr=⇓"
     " Updownarrow=⇕ nearrow=↗ searrow=↘ swarrow=↙ nwarrow=↖ nrightarrow=↛ nleftarrow=↚"
     " nleftrightarrow=↮ nRightarrow=⇏ nLeftarrow=⇍ nLeftrightarrow=⇎ hookrightarrow=↪"
     " hookleftarrow=↩ rightharpoonup=⇀ rightharpoondown=⇁ leftharpoonup=↼ leftharpoondown=↽"
     " rightleftharpoons=⇌ leftrightharpoons=⇋ upharpoonleft=↿ upharpoonright=↾ restriction=↾"
     " downharpoonleft=⇃ downharpoonright=⇂ rightrightarrows=⇉ leftleftarrows=⇇ upuparrows=⇈"
     " downdownarrows=⇊ rightleftarrows=⇄ leftrightarrows=⇆ Rrightarrow=⇛ Lleftarrow=⇚"
     " twoheadrightarrow=↠ twoheadleftarrow=↞ rightarrowtail=↣ leftarrowtail=↢ looparrowright=↬"
     " looparrowleft=↫ curvearrowright=↷ curvearrowleft=↶ circlearrowright=↻ circlearrowleft=↺"
     " Rsh=↱ Lsh=↰ dashrightarrow=⇢ dashleftarrow=⇠ rightsquigarrow=⇝ leadsto=⇝"
     " leftrightsquigarrow=↭ multimap=⊸ origof=⊶ imageof=⊷ "},
    {TERM_SYMBOL, ROLE_OPEN, .list =
     " {={ lbrace={ lparen=( lbrack=[ langle=⟨ lang=⟨ lfloor=⌊ lceil=⌈ lvert=| lVert=‖"
     " llbracket=⟦ lBrace=⦃ lgroup=⟮ lmoustache=⎰ ulcorner=⌜ llcorner=⌞ "},
    {TERM_SYMBOL, ROLE_CLOSE, .list =
     " }=} rbrace=} rparen=) rbrack=] rangle=⟩ rang=⟩ rfloor=⌋ rceil=⌉ rvert=| rVert=‖"
     " rrbracket=⟧ rBrace=⦄ rgroup=⟯ rmoustache=⎱ urcorner=⌝ lrcorner=⌟ "},
    {TERM_SYMBOL, ROLE_ORDINARY, .list = " bot=⊥ "}, /* typed, it is \perp */
    {TERM_SYMBOL, ROLE_PUNCTUATION, .list = " ldotp=. cdotp=⋅ "},
    {TERM_SYMBOL, ROLE_INNER, .list =
     " ldots=… dotsc=… dotso=… dotsx=… mathellipsis=… cdots=⋯ dotsb=⋯ dotsm=⋯ dotsi=⋯ ddots=⋱"
     " iddots=⋰ "},
    {TERM_SYMBOL, ROLE_OPERATOR, .list = " smallint=∫ "},

    {TERM_LARGE, ROLE_OPERATOR, LIMITS_BESIDE, .list =
     " int=∫ iint=∬ iiint=∭ iiiint=⨌ oint=∮ oiint=∯ oiiint=∰ "},
    {TERM_LARGE, ROLE_OPERATOR, LIMITS_STACKED_IN_DISPLAY, .list =
     " sum=∑ prod=∏ coprod=∐ intop=∫ bigcup=⋃ bigcap=⋂ bigvee=⋁ bigwedge=⋀ biguplus=⨄ bigsqcup=⨆"
     " bigoplus=⨁ bigotimes=⨂ bigodot=⨀ "},
    {TERM_GROUP, ROLE_OPERATOR, LIMITS_BESIDE, .list =
     " sin= cos= tan= cot= sec= csc= cosec= arcsin= arccos= arctan= arccot= sinh= cosh= tanh="
     " coth= sech= csch= arsinh= arcosh= artanh= tg= ctg= cotg= arctg= arcctg= sh= ch= th= cth="
     " exp= ln= log= lg= arg= deg= dim= hom= ker= sgn= erf= tr= Tr= rank= diag= "},
    {TERM_GROUP, ROLE_OPERATOR, LIMITS_STACKED_IN_DISPLAY, .list =
     " lim= max= min= sup= inf= det= gcd= Pr= plim= "},

    {TERM_ACCENT, .list =
     " dot=\u0307 ddot=\u0308 dddot=\u20DB ddddot=\u20DC hat=\u0302 tilde=\u0303 bar=\u0304"
     " vec=\u20D7 acute=\u0301 grave=\u0300 breve=\u0306 check=\u030C mathring=\u030A"
     " '=\u0301 `=\u0300 ^=\u0302 ~=\u0303 ==\u0304 .=\u0307 \"=\u0308 u=\u0306 v=\u030C"
     " r=\u030A H=\u030B "},
    {TERM_ACCENT, .variant = ACCENT_UNDER, .list = " c=\u0327 "},
    {TERM_ACCENT, .variant = ACCENT_WIDE, .list =
     " widehat=\u0302 widetilde=\u0303 widecheck=\u030C overrightarrow=\u20D7"
     " overleftarrow=\u20D6 overleftrightarrow=\u20E1 overrightharpoon=\u20D1"
     " overleftharpoon=\u20D0 Overrightarrow=⇒ overgroup=⏜ overparen=⏜ overlinesegment=⎴ "},
    {TERM_ACCENT, .variant = ACCENT_WIDE | ACCENT_UNDER, .list =
     " utilde=\u0330 underrightarrow=\u20EF underleftarrow=\u20EE underleftrightarrow=\u034D"
     " undergroup=⏝ underparen=⏝ underlinesegment=⎵ "},
    {TERM_ACCENT, ROLE_INNER, LIMITS_STACKED, ACCENT_WIDE, " overbrace=⏞ overbracket=⎴ "},
    {TERM_ACCENT, ROLE_INNER, LIMITS_STACKED, ACCENT_WIDE | ACCENT_UNDER,
     " underbrace=⏟ underbracket=⎵ "},
    {TERM_ARROW, ROLE_RELATION, .list =
     " xrightarrow=→ xleftarrow=← xleftrightarrow=↔ xRightarrow=⇒ xLeftarrow=⇐"
     " xLeftrightarrow=⇔ xmapsto=↦ xhookrightarrow=↪ xhookleftarrow=↩ xtwoheadrightarrow=↠"
     " xtwoheadleftarrow=↞ xrightharpoonup=⇀ xrightharpoondown=⇁ xleftharpoonup=↼"
     " xleftharpoondown=↽ xrightleftharpoons=⇌ xleftrightharpoons=⇋ xrightequilibrium=⇌"
     " xleftequilibrium=⇌ xrightleftarrows=⇄ xtofrom=⇄ xlongequal== "},
};
/* clang-format on */

enum { LONGEST_NAME = 24 };

static MathsSymbol symbol_in(const SymbolList *list, uint32_t code) {
    return (MathsSymbol){code, list->kind, list->role, list->limits, list->variant};
}

bool symbol_named(const char *name, size_t length, MathsSymbol *out) {
    char entry[LONGEST_NAME + sizeof " ="] = " ";
    if (length > LONGEST_NAME) return false;
    memcpy(entry + 1, name, length);
    entry[length + 1] = '=';
    for (const SymbolList *list = lists; list < lists + COUNT_OF(lists); list++) {
        const char *found = strstr(list->list, entry);
        if (!found) continue;
        *out = symbol_in(list, list->kind == TERM_GROUP ? 0 : g_utf8_get_char(found + length + 2));
        return true;
    }
    return false;
}

static AtomClass ascii_role(char c) {
    return strchr("+-*", c)    ? ROLE_BINARY
           : strchr("=<>:", c) ? ROLE_RELATION
           : strchr("([", c)   ? ROLE_OPEN
           : strchr(")]!?", c) ? ROLE_CLOSE
           : strchr(",;", c)   ? ROLE_PUNCTUATION
                               : ROLE_ORDINARY;
}

MathsSymbol symbol_typed(uint32_t code) {
    if (code == '-' || code == 0x2212) return (MathsSymbol){0x2212, .role = ROLE_BINARY};
    if (code < 0x80)
        return (MathsSymbol){code == '*' ? 0x2217 : code, .role = ascii_role((char)code)};
    char entry[8] = "=";
    entry[1 + g_unichar_to_utf8(code, entry + 1)] = ' ';
    for (const SymbolList *list = lists; list->kind != TERM_GROUP; list++)
        if (list->role != ROLE_OPERATOR || list->kind == TERM_LARGE)
            if (strstr(list->list, entry)) return symbol_in(list, code);
    return (MathsSymbol){.code = code};
}

void visit_symbols(CommandVisitor *visit, void *context) {
    for (const SymbolList *list = lists; list < lists + COUNT_OF(lists); list++)
        for (const char *at = list->list; at[1]; at = strchr(at + 1, ' '))
            visit(context, at + 1, 1 + strcspn(at + 2, "="));
}
