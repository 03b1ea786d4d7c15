// What mail programs put before the subject of a reply or a forward, in the languages that they come in.

const REPLY = `re aw antw antwort antwoord betr réf rép sv svar vs odp odg res rif r ynt vá válasz atb ats bls απ σχετ
  отв ответ відп השב תשובה رد پاسخ ตอบกลับ trả_lời 回复 回覆 答复 答覆 返信 회신 답장`;
const FORWARD = `fw fwd wg wtr wtrlt tr rv enc doorst i vb vl fs pd [iİ]lt továbbítás pārs trs πρθ
  пересл переслано הועבר إعادة_توجيه ส่งต่อ chuyển_tiếp 转发 轉寄 轉發 転送 전달`;

function anyOf(words: string): string {
  return words.split(/\s+/).join('|').replaceAll('_', ' ');
}

/** One prefix, as in `Re:`, `AW[2]:` or `Réf. :`. The first group is set for a reply. Match it in any letter case. */
export const PREFIX_PATTERN = String.raw`\s*(?:(${anyOf(REPLY)})|${anyOf(FORWARD)})\.?\s?(?:\[\d+\]|\(\d+\)|[*^]\d+)?\s?[:：]`;

export const REPLY_PREFIX = new RegExp(`^${PREFIX_PATTERN}`, 'i');
