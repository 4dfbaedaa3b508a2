"""How people relate a request to plugins that they name, and how they join several needs."""

from lexicon.cues import Cues

# Right before or after a name, these ask for something else in its place.
REPLACE_NEXT = Cues.of("""
    alternative to, alternatives to, alternative for, alternatives for, alternative of, alternatives of, replace
    replacement for, replacements for, substitute for, substitutes for, competitor to, competitors to, competitors of
    replaces, replacing
    替代, 代替, 取代, 平替, 替换, 替换掉, 换掉
""")
REPLACE_LAST = Cues.of("""
    alternative, alternatives, replacement, replacements, substitute, substitutes, competitor, competitors
    替代, 的替代, 替代品, 的替代品, 替代方案, 的替代方案, 平替, 的平替, 竞品, 的竞品, 代替品, 的代替品
""")
# These do so anywhere in a request that names a plugin.
REPLACE = Cues.of("""
    clone, clones, alternative, alternatives, replacement, replacements, substitute, substitutes, competitor
    competitors, rival, rivals, similar, equivalent, equivalents, comparable, anything else, something else, what else
    any other, any others, other plugins, other ones, do what, does what, switch to, switch from, move to, migrate from
    instead, another one, other options, same job, same thing, the same as, something better, anything better
    用什么, 用啥, 还有什么, 还有啥, 替代, 替代品, 替代方案, 代替, 代替品, 平替, 取代, 类似, 同类, 竞品, 相似, 相近
    差不多, 别的, 其他, 其它, 换掉, 换个, 换一个, 换成, 换啥, 换什么, 备选, 更好的, 更好用的, 一样的, 那样的, 那种
""")
# And these right before it.
LIKE = Cues.of("""
    like, instead of, besides, other than, rather than, apart from, than, replace, replaces, replacing, switch from
    away from, swap, swap out, in place of, lighter, faster, simpler, newer, safer
    像, 除了, 替换
""")
# What is left of such a request and names no need.
ASIDES = Cues.of("""
    abandoned, unmaintained, broken, slow, heavy, else, other, others, option, options, better, good, best, similar
    does, do, same, job, what, use, -like, -style
    还能, 能用, 选择, 方案, 推荐, 更好, 好用, 一样, 那样, 功能, 以外, 之外, 产品, 吗
""")

COMPARE = Cues.of("""
    vs, v.s, versus, compare, compared, comparing, comparison, difference, differences, differ, pros and cons, pk
    better than, worse than, which is better, which one
    不一样, 对比, 比较, 区别, 差别, 差异, 还是, 哪个, 优缺点, 相比, 二选一
""")
# These compare only names that are unmistakable.
CHOOSE = Cues.of("or, different, between, better, than, against, which, over, 比, 不同, 选, 谁, 或")
# What stands around the names in a comparison.
AROUND_NAMES = Cues.of("""
    but, that, replace, replaces, replacing, besides, instead, if, when, because, except, vs, vs., v.s, versus, or, and
    with, to, from, than, compare, compared, comparing, comparison, difference, differences, between, against, which, is
    the, should, i, use, install, pick, choose, what's, what, how, does, of, a, an, plugin, plugins, for, please, like
    one
""")

JOINERS = Cues.of("""
    and, and also, plus, as well as, also, along with, and then, &, +, ;, |
    再找, 再推荐, 和, 以及, 还有, 还要, 还想, 还想要, 还需要, 另外, 与, 及, 跟, 加上, 再加, 再加上, 再来, 再要, 顺便
    又要, 也要, 外加, 同时还, 同时能, 同时要, 还能, 也能, 又能, 还可以, 并且能, 再一个, 另一个
""")
# A part with one of these leans on the part before it, or is no need of its own.
DEPENDENT = Cues.of("""
    in one, one place, one screen, one panel, them, they, those, their, its, forth, keep, like a, now, keeps, i keep
    can't, already, why, switching from, between, each other, side by side, together, same
    都能, 太, 很, 忘了, 转过来, 好烦, 报错, 一起, 之间, 一样, 同一, 它们, 分不清, 对比, 区别
""")
