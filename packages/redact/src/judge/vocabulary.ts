import { lazy, matchAt, patternOfAny, remembering, SEARCHES_BEFORE_COMPILING } from "../scan.ts";
import type { Span } from "../span.ts";

/**
 * What a stem says. An `english` one is part of a name that `kindOfName` reads whole. The next four stand for that
 * English word. The rest name no secret, but one often follows: a login, a second factor, a command that makes keys.
 */
export type Meaning = "english" | "password" | "secret" | "token" | "key" | "login" | "factor" | "maker";

// Stems are in lower case, and match inside a word, so that compounds and endings need no rows of their own.
// `<` and `>` ask for the start and the end of a word, `_` is a space or any other joint, and after `!` come endings that make another word.
const ASCII: Readonly<Partial<Record<Meaning, string>>> = {
  password: `passwort kennwort kennwoert passwoert zugangscode mot_de_passe mots_de_passe phrase_de_passe <mdp>
    contrasen <senha palavra_passe wachtwoord passord adgangskode kodeord losenord salasan <haslo <hesl <geslo lozink
    <parola <parool <sifre> <sandi> jelszo jelszav nenosiri mat_khau <assword <pasword <passwrd <psw> <pswd <p/w> <parole> kata_laluan wagwoord pasahitz cyfrinair
    security_answer wpa_key wpa2_key wi_fi_key wlan_key authtok> key_content`,
  secret:
    "server_community rocommunity rwcommunity snmp_community community_string geheim <segred <segret <sekret <rahasia <clave",
  token: "<jeton",
  key: "schluessel <chave <llave <chiave <clef <cle> sleutel nyckel <klucz <anahtar <kulcs <kunci <avain <cheie <licence> <license>",
  english: `pass!ed,es,ing,wort,woert,wört,ord pw secret token <tok> key!word,board auth!or>,ors,ored,orit,orship,entic
    cred!it,enci,enzi bearer jwt salt pepper sessid sessionid sessdata psk mnemonic phrase cookie <pat> <pin> <puk> <sk>`,
  login: `login logon <log_in <logs_in <logged_in <logging_in <sign_in> <signed_in account <user> username <admin> <root>!_cause <u/p>
    <ssh> wi_fi unlock <locked <opens_with encrypted .p12 .pfx <zip> <vpn> <ftp> <sftp> <smtp <wlan <wpa <ssid <sudo> <bios> connect( connection( tochararray decrypt keystore superuser setuser anmeld zugang einlogg identifiant connexion credenci credenzi <acces> <acceso <acesso <inlog`,
  factor: `otp 2fa mfa two_factor two_step 2_step authenticator <seed> recovery_code backup_code emergency_code access_code
    activation_code verification_code security_code door_code entry_code alarm_code setup_code setup_key pairing_code unlock_code invite_code invitation_code guard_code sms_code login_code auth_code
    sicherheitscode one_time_code scratch_code wiederherstellungscode codes_de_secours`,
  maker:
    "openssl_rand urandom randombytes genkey pwgen diceware xkcdpass <sops> ansible-vault securerandom securestring key:generate generate_key <pass_show <op_read vault_kv secret_set secrets_set secret_put secret_create secrets_create",
};

const OTHER: Readonly<Partial<Record<Meaning, string>>> = {
  password: `passwört kennwört contraseñ phrase_secrète code_secret code_d'accès lösenord lykilorð hasł haśle jelsz
    <şifre!le parolă slaptažod mật_khẩu парол пин_код кодовая_фраза кодовое_слово лозинк κωδικ συνθηματικ סיסמ كلمة_المرور كلمة_السر كلمة_مرور رمز_عبور گذرواژه
    پسورد پاس_ورڈ құпия_сөз პაროლ գաղտնաբառ கடவுச்சொல் పాస్వర్డ్ ｐｗ パス： पासवर्ड পাসওয়ার্ড รหัสผ่าน パスワード パスフレーズ パスコード 暗証番号 合言葉 비밀번호 비번 패스워드 암호!화 密码 密碼 口令`,
  secret: "секрет!ар シークレット 秘密鍵 시크릿 비밀_키 密钥 密鑰 秘钥 私钥 私鑰 金钥 金鑰 授权码",
  token: "токен توكن رمز_الوصول טוקן אסימון टोकन โทเค トークン 認証情報 토큰 令牌 權杖 凭证 凭据 憑證 憑據",
  key: `schlüssel!el,t,ung <clé> <clés> <klíč <kľúč nøkkel nøgle khóa khoá <ключ!ев κλειδ מפתח مفتاح کلید कुंजी คีย์
    キー!ボ,ワ 鍵 <키!워,보 인증키`,
  login:
    "<accès <giriş đăng_nhập логин логін <вход учётн учетн ログイン アカウント 로그인 계정 账号 帐号 账户 帳號 账密 用户名 登录 登入",
  factor: `bestätigungscode de_verificación de_verificação de_vérification код_подтверждения récupération recuperación recuperação двухфактор резервные_код коды_восстан 二段階 2段階 二要素 リカバリーコード
    バックアップコード 認証コード 복구_코드 인증번호 恢复码 备用码 验证码 两步验证 激活码 提取码`,
};

interface Stem {
  /** The letters that are searched for, and the row that has the other conditions. */
  head: string;
  row: string;
  meaning: Meaning;
  /** The row, taken apart when its head is first found. */
  conditions?: Conditions;
}

interface Conditions {
  parts: string[];
  unless: string[];
}

export interface StemMatch extends Span {
  meaning: Meaning;
}

function parseStems(table: typeof ASCII): Stem[] {
  const stems: Stem[] = [];
  for (const meaning of Object.keys(table) as Meaning[]) {
    for (const row of table[meaning]?.replaceAll("\n", "").split(" ") ?? []) {
      if (row !== "")
        stems.push({ head: upTo(upTo(upTo(row, "!"), "_"), ">").replace("<", ""), row, meaning });
    }
  }
  return stems;
}

const upTo = (row: string, sign: string): string =>
  row.includes(sign) ? row.slice(0, row.indexOf(sign)) : row;
const englishStems = lazy(() => stemFinder(parseStems({ english: ASCII.english ?? "" })));
const asciiStems = lazy(() => stemFinder(parseStems(ASCII)));
const allStems = lazy(() => stemFinder([...parseStems(OTHER), ...parseStems(ASCII)]));

/** A lower-case letter of the scripts that put spaces between words: Latin, Greek, Cyrillic and Hangul. */
export function isLetter(character: string): boolean {
  return (
    (character >= "a" && character <= "z") ||
    (character >= "ß" && character <= "ӿ") ||
    (character >= "가" && character <= "힣")
  );
}

/** Where the stem ends, if all of it stands at `start` as its row asks. */
function endOfStem(lowerCase: string, start: number, stem: Stem): number | undefined {
  const before = lowerCase.charAt(start - 1);
  // Korean writes "API키" as one word.
  if (stem.row.startsWith("<") && isLetter(before) && before >= "가" === lowerCase.charAt(start) >= "가")
    return undefined;
  stem.conditions ??= parseConditions(stem.row);
  let end: number | undefined = start;
  for (const part of stem.conditions.parts) {
    end = endOfPart(lowerCase, part, end > start && " _-".includes(lowerCase.charAt(end)) ? end + 1 : end);
    if (end === undefined) return undefined;
  }
  const last = end;
  return stem.conditions.unless.some((ending) => endOfPart(lowerCase, ending, last)) ? undefined : end;
}

function parseConditions(row: string): Conditions {
  const [stem = "", unless] = row.split("!");
  return { parts: stem.replace("<", "").split("_"), unless: unless?.replaceAll("_", " ").split(",") ?? [] };
}

function endOfPart(lowerCase: string, part: string, at: number): number | undefined {
  const word = upTo(part, ">");
  if (!lowerCase.startsWith(word, at)) return undefined;
  const next = lowerCase.charAt(at + word.length);
  return word !== part && isLetter(next) && next < "가" ? undefined : at + word.length;
}

function stemFinder(stems: readonly Stem[]): (lowerCase: string) => StemMatch[] {
  const anyHead = lazy(() =>
    patternOfAny(
      stems.map(({ head }) => head),
      "g",
    ),
  );
  // The pattern names one head, and others may start at the same place.
  const stemsLike = remembering((found) =>
    stems.filter(({ head }) => head.startsWith(found) || found.startsWith(head)),
  );
  let searches = 0;
  return (lowerCase) => {
    const hits: StemMatch[] = [];
    const tryAt = (start: number, stem: Stem): void => {
      const end = endOfStem(lowerCase, start, stem);
      if (end) hits.push({ start, end, meaning: stem.meaning });
    };
    if (++searches > SEARCHES_BEFORE_COMPILING) {
      const heads = anyHead();
      for (let hit = matchAt(heads, lowerCase, 0); hit; hit = matchAt(heads, lowerCase, hit.index + 1)) {
        for (const stem of stemsLike(hit[0]))
          if (lowerCase.startsWith(stem.head, hit.index)) tryAt(hit.index, stem);
      }
    } else {
      for (const stem of stems) {
        for (let at = lowerCase.indexOf(stem.head); at >= 0; at = lowerCase.indexOf(stem.head, at + 1))
          tryAt(at, stem);
      }
    }
    return hits.sort((a, b) => a.start - b.start || b.end - a.end);
  };
}

/** Where the stems occur, in order. Among ASCII words alone, only English grammar can tell a secret. */
export function findStems(lowerCase: string, isJustWords = false): StemMatch[] {
  // A dash, an arrow or an emoji is no reason to try other scripts.
  if (
    Buffer.byteLength(lowerCase) > lowerCase.length &&
    /[\u00c0-\u1fff\u3040-\ud7af\uff41-\uff5a]/.test(lowerCase)
  )
    return allStems()(lowerCase);
  return (isJustWords ? englishStems() : asciiStems())(lowerCase);
}

/** Whether a value is just the word "password" in another language, as a translation file has it. */
export function isPasswordWord(value: string): boolean {
  const isWhole = ({ start, end, meaning }: StemMatch): boolean =>
    meaning === "password" && end - start > value.length - 3;
  return findStems(value.toLowerCase()).some(isWhole);
}
