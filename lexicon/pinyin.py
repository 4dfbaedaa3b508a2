"""How Chinese words are typed when the input method is off."""

from functools import cache
from itertools import product

lazy from anyascii import anyascii  # only a build needs it

SYLLABLES = frozenset(
    """
    a ai an ang ao ba bai ban bang bao bei ben beng bi bian biao bie bin bing bo bu ca cai can cang cao ce ceng cha
    chai chan chang chao che chen cheng chi chong chou chu chuai chuan chuang chui chun chuo ci cong cou cu cuan cui
    cun cuo da dai dan dang dao de dei deng di dian diao die ding diu dong dou du duan dui dun duo e en er fa fan
    fang fei fen feng fou fu ga gai gan gang gao ge gei gen geng gong gou gu gua guai guan guang gui gun guo ha hai
    han hang hao he hei hen heng hong hou hu hua huai huan huang hui hun huo ji jia jian jiang jiao jie jin jing
    jiong jiu ju juan jue jun ka kai kan kang kao ke ken keng kong kou ku kua kuai kuan kuang kui kun kuo la lai lan
    lang lao le lei leng li lia lian liang liao lie lin ling liu long lou lu luan lue lun luo lv lve ma mai man mang
    mao me mei men meng mi mian miao mie min ming miu mo mou mu na nai nan nang nao ne nei nen neng ni nian niang
    niao nie nin ning niu nong nu nuan nue nuo nv nve o ou pa pai pan pang pao pei pen peng pi pian piao pie pin
    ping po pou pu qi qia qian qiang qiao qie qin qing qiong qiu qu quan que qun ran rang rao re ren reng ri rong
    rou ru ruan rui run ruo sa sai san sang sao se sen seng sha shai shan shang shao she shei shen sheng shi shou
    shu shua shuai shuan shuang shui shun shuo si song sou su suan sui sun suo ta tai tan tang tao te teng ti tian
    tiao tie ting tong tou tu tuan tui tun tuo wa wai wan wang wei wen weng wo wu xi xia xian xiang xiao xie xin
    xing xiong xiu xu xuan xue xun ya yan yang yao ye yi yin ying yo yong you yu yuan yue yun za zai zan zang zao ze
    zei zen zeng zha zhai zhan zhang zhao zhe zhei zhen zheng zhi zhong zhou zhu zhua zhuai zhuan zhuang zhui zhun
    zhuo zi zong zou zu zuan zui zun zuo
    """.split()
)
# Spellings that pinyin is full of, and English words nearly never have.
UNENGLISH = (
    r"zh|x[iu]|q[iu](?![aei][a-z])|[jcsz]iu|iao|[iu]ang|iong|uai|uo|ao|eng(?![etl])|[jy]i|ji?u[aen]|[hgkdtrcsz]ui"
    r"|[wmfbpl]ei|uan|ian[bdhjlmpqswxyz]"
)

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
    return _listed().get(character) or [anyascii(character).lower()]


@cache
def _listed() -> dict[str, list[str]]:
    return {entry[0]: entry[1:].split(",") for entry in _READINGS.split()}
