"""How Chinese words are typed when the input method is off."""

from functools import cache
from itertools import product

# Where a character has several everyday readings, or ü, which is typed as v.
_READINGS = """
    重zhong,chong 行xing,hang 长chang,zhang 乐le,yue 调tiao,diao 觉jue,jiao 还hai,huan 地di,de 得de,dei 了le,liao
    都dou,du 弹tan,dan 藏cang,zang 模mo,mu 省sheng,xing 差cha,chai 会hui,kuai 便bian,pian 传chuan,zhuan 校xiao,jiao
    壳ke,qiao 角jiao,jue 朝chao,zhao 血xue,xie 薄bo,bao 着zhe,zhao,zhuo 的de,di 卡ka,qia 降jiang 系xi 曾ceng,zeng
    率lv,lu,shuai 绿lv,lu 律lv,lu 旅lv,lu 虑lv,lu 滤lv,lu 履lv,lu 侣lv,lu 女nv,nu 略lve,lue 谁shei,shui 什shen
    似si,shi 识shi 塞sai,se 露lu,lou 参can,shen 择ze 提ti 度du 钥yao,yue 匙shi,chi 盛sheng 剥bo,bao 熟shu,shou
    尺chi 夹jia 粘zhan,nian 帧zhen,zheng 缩suo 栅shan,zha 嵌qian 核he 亲qin 给gei 没mei 哪na 这zhe 那na 么me
"""


def spellings(word: str) -> list[str]:
    return ["".join(syllables) for syllables in product(*map(_readings, word))]


@cache
def _readings(character: str) -> list[str]:
    from anyascii import anyascii  # only a build needs it

    return _listed().get(character) or [anyascii(character).lower()]


@cache
def _listed() -> dict[str, list[str]]:
    return {entry[0]: entry[1:].split(",") for entry in _READINGS.split()}
