// The words that firms' names are made of, as patent offices and their databases write them. No firm is listed.

/**
 * Each legal form with its spellings, in which `_` is a blank that may be missing. Of two forms in one name, the
 * earlier here counts: "GmbH & Co" is a GmbH.
 */
export const LEGAL_FORMS = {
  KG: 'kg kgaa kommanditgesellschaft',
  GmbH: 'gesellschaft_mit_beschrankter_haftung g_m_b_h ges_mbh mbh gmbkh',
  AG: 'ag aktiengesellschaft aktien_gesellschaft',
  SAS: 'sas societe_par_actions_simplifiee',
  SARL: 's_a_r_l',
  SA: 'societe_anonyme_dite societe_anonyme sociedad_anonima sa',
  SE: 'se',
  SpA: 'spa societa_per_azioni',
  Srl: 's_r_l',
  BV: 'bv',
  NV: 'nv naamloze_vennootschap',
  AB: 'ab_publ ab aktiebolag aktiebolaget',
  Oy: 'oy oyj',
  AS: 'as asa aps',
  OOO: 'ooo obsh?c?s?h?estvo_s_ogranichenno[jiy]_otvetstvennost_[jiy]?u',
  ZAO: 'zao aozt zakrytoe_ak(?:ts|c)[iy]onernoe_obs[chs]+estvo',
  JSC: `oao aoot pao ao o?jsc pjsc (?:open_|public_)?joint_stock_co(?:mpany)?
    (?:otkrytoe_|publichnoe_)?ak(?:ts|c)[iy]onernoe_obs[chs]+estvo`,
  GUP: `f?gup (?:fed_|federal_noe_)(?:gup|(?:g|gosudarstvennoe)_unitarnoe_predpri[jy]atie)`,
  LLC: 'l_l_c limited_liability_co(?:mpany)? lls llp lp',
  Pty: 'pty pte sdn_bhd',
  KK: 'kk kabushiki_[kg]aisha 株式会社',
  Inc: 'inc incorporated inkorporejted',
  Ltd: 'co_ltd ltd limited plc',
  Corp: 'corp cor?poration co company korpore[jy]shn kompani 股份有限公司 有限责任公司 有限公司 주식회사',
};
export type LegalForm = keyof typeof LEGAL_FORMS;

/** These are also syllables of people's names and ordinary words, so they count only at the end of a name. */
export const CLOSING_FORMS = new Set(['sa', 'se', 'as', 'ab', 'ao', 'oy', 'asa', 'spa', 'sas']);

export const FILLERS = new Set(['the', 'and', 'of', 'for', 'und', 'et']);

/** A word of trade, then its abbreviations, plurals and translations. */
const TRADE_WORDS = `
  academy acad; aerospace; agricultural agric agricult; aircraft; america amer; applied appl; associates assoc;
  automotive; aviation aviat aviatsionnyj aviatsionnogo; bank; biological biolog; brothers bros; bureau;
  center centre ct ctr; chemical chemicals chem kagaku; college; communication communications comm;
  construction constr construct kensetsu; development dev develop; electric denki; electronics electronic denshi;
  energy; engine engines; engineering eng; enterprise enterprises entpr; environmental environ env;
  equipment equip; factory; federal fed; foundation found; general gen; group grp; holding holdings; hospital hosp;
  industry industries industrial ind inds kogyo; institute inst institut; instrument instruments instr;
  international int intl; laboratory laboratories lab labs; machinery mach; manufacturing mfg mft;
  material materials mat; medical; motor motors jidosha; national nat natl; pharmaceutical pharmaceuticals pharm;
  power; precision prec; product products prod; protection prot; research res; science sciences sci;
  scientific scient; service services serv; shipbuilding; system systems sys syst;
  technology technologies tech technol; university univ universitet universite universitat daigaku daxue;
  imeni im; zavod zd; proizvodstvennoe proizv; predpriyatie predprijatie predpr`;

export const FULL_WORDS: ReadonlyMap<string, string> = new Map(
  TRADE_WORDS.split(';').flatMap((entry) => {
    const words = entry.trim().split(/\s+/);
    return words.map((word) => [word, words[0]] as const);
  }),
);

/** Word for word translations that take more than one word. */
export const PHRASES: [RegExp, string][] = [
  [/\bju ?kogyo\b|重工業/g, ' heavy industry '],
  [/\bjidosha kogyo\b|自動車(?:工業)?/g, ' motor '],
  [/\br (?:and )?d\b/g, 'research development'],
  [/大学$/g, ' university'],
];
