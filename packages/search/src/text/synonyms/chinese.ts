/** Chinese words that developers use for one another, with the English that stands for them in code. */
export const CHINESE = `
新增, 添加, 增加, 加入, 加上, 引入, add
删除, 移除, 去除, 去掉, 删掉, 剔除, 清除, 清理, remove, delete
修复, 解决, 修正, 更正, 纠正, fix
修改, 更改, 调整, 变更, 改动, 改变
改为, 改成, 换成, 换用, 改用, 替换, 替代, 代替, 切换
优化, 改进, 完善, 改善, 增强, 提升
升级, 更新, upgrade, update
回滚, 还原, 撤销, 回退, 恢复, revert
重命名, 改名, 更名, rename
拆分, 分离, 分开, 切分, 分割, 切片, 解耦, 抽离, split
合并, 整合, 融合, merge
简化, 精简, 重构, refactor
废弃, 弃用, 过时, deprecated
支持, 允许, 可以, 实现
禁止, 禁用, 关闭, 停用, 屏蔽, disable
开启, 启用, 打开, enable
避免, 防止, 阻止
忽略, 跳过, 排除, 过滤, 放行, ignore, exclude
创建, 新建, 生成, 建立, 构造, create
销毁, 析构, 释放, 回收, destroy
获取, 查询, 得到, 拿到, 取得, 读取, 查看, 查找, 搜索
保存, 存储, 储存, 写入, 存入, 持久化, save
复制, 拷贝, 克隆, copy
覆盖, 重写, 覆写, override
发送, 推送, 发出, send
接收, 收到, 接受, receive
回复, 应答, 响应, 返回, response
请求, 调用, request
上传, upload
下载, download
导入, import
导出, export
加载, 载入, load
解析, parse
转换, 转化, 转为, 转成, convert
计算, 统计, 计数
检查, 检测, 校验, 验证, 判断, check
显示, 展示, 打印, 输出, 呈现, 回显
隐藏, 不显示, 不可见
启动, 开始, 运行, start
重启, 重新启动, restart
停止, 终止, 结束, 退出, stop
中断, 断开, 断连, 掉线, 断线, 断流
重连, 重新连接, reconnect
重试, 重新尝试, retry
初始化, init
注册, register
编译, 构建, 打包, build, compile
部署, 发布, 上线, deploy
持续集成, 自动化集成, 流水线, ci
兼容, 适配, 兼容性
减少, 降低, 缩短, 缩小, 减小
增大, 提高, 加大, 延长, 扩大
限制, 上限, 限流, limit
排序, 顺序, 排列, sort
倒序, 逆序, 反序, 降序
遍历, 循环, 迭代, loop
错误, 报错, 异常, 出错, 失败, error, exception
问题, 缺陷, 故障, bug
不对, 不准, 不正确, 错误, 有误, 偏差, 误判
崩溃, 挂掉, 闪退, 宕机, 奔溃, 挂了, crash
卡顿, 不流畅, 卡住, 卡死, 阻塞, 假死
死循环, 无限循环
死锁, deadlock
泄漏, 泄露, leak
溢出, 越界, overflow
空指针, npe, null
丢失, 缺少, 缺失, 遗漏, 漏掉, 未设置
找不到, 未找到, 不存在, 拿不到, 获取不到
无效, 失效, 不生效, 不起作用, 没有效果, 没效果
无法, 不能, 失败
混乱, 错乱, 紊乱, 乱序
乱码, 字符集, 编码
重复, 多次, 两次, 好几次, 冗余, 多余
过期, 失效, 到期, 有效期, expire
超时, timeout
延迟, 延时, 时延, 滞后, delay, latency
很慢, 太慢, 缓慢, 变慢, 耗时, 性能, 效率, 速度
性能测试, 压测, 压力测试, 基准测试, benchmark
并发, 多线程, 线程安全, 竞争, 竞态
线程, thread
异步, async
同步, sync
定时, 定期, 周期, 自动
循环依赖, 互相依赖, 相互依赖, 循环引用
警告, 告警, warning
提示, 提醒, 文案
漏洞, 安全, 攻击
配置, 设置, 设定, 选项, config
参数, 入参, param
属性, 字段, 成员, field
方法, 函数, function
接口, api
回调, 通知, 钩子, callback, hook
监听, 侦听, 订阅, listener
事件, event
拦截器, interceptor
过滤器, filter
注解, annotation
插件, 扩展, plugin
模块, 组件, module
依赖, dependency
模板, 模版, template
默认, 缺省, default
自定义, 定制, custom
单独, 独立, 分别, 各自
全部, 所有, 全局
批量, 多个, batch
大小, 长度, 体积, 尺寸, 容量, size
过大, 太大, 很大
数量, 个数, 人数, 次数, 计数
末尾, 最后, 结尾, 尾部
开头, 头部, 前缀, 包头, header
数字, 整数, 整型, 数值, int
字符串, 文本, string
字节, byte
数组, 列表, 集合, 名单, 清单, list
对象, 实体, 模型, object, model
数据, 信息, 内容
负载, 载荷, payload
为空, 空值, 空白
时间戳, timestamp, stamp
日期, 时间, date
文件, file
目录, 文件夹, 路径, path
文件描述符, 句柄, fd
地址, 链接, 网址, url
重定向, 跳转, redirect
路由, route
端口, port
连接, connection
套接字, socket
代理, proxy
网关, gateway
跨域, cors
客户端, client
服务端, 服务器, 后端, server
集群, 分布式, cluster
数据库, db, database
事务, transaction
缓存, cache
缓冲, buffer
内存, memory
队列, queue
消息, message
任务, 作业, task, job
日志, log
序列化, serialize
加密, encrypt
签名, sign
证书, ssl, tls
登录, 登陆, 登入, login
注销, 登出, 退出登录, 下线, logout
单点登录, sso
鉴权, 认证, 授权, 权限, auth
令牌, 凭证, token
会话, session
密码, 口令, password
密钥, 秘钥, secret
账号, 帐号, 账户, 用户, user
角色, role
租户, tenant
白名单, 允许列表, allow, whitelist
黑名单, blacklist
验证码, captcha
首页, 主页, home
网站, 官网, 站点
页面, 界面, 网页, page
样式, 布局, 排版, css
弹窗, 对话框, 弹框, modal
按钮, button
表单, form
表格, table
菜单, 导航, menu
图片, 图像, 图标, image
分页, 翻页
国际化, 多语言, i18n
视频, video
音频, 声音, audio
播放, 观看, play
录制, 录像, record
编解码, 编码, codec
轨道, track
文档, 说明, 手册, doc, readme
注释, comment
示例, 例子, 样例, 案例, 演示, demo, example
测试, 单测, test
版本, version
对比, 比较, 区别
拼写, 错别字, 笔误, typo
旧版, 老版, 旧的, 老的, 低版本
安卓, android
插入, 新增, 写入, insert
编辑, 修改, 更新, edit
提交, 保存, submit
选择, 选中, 勾选, 选取, select
输入, 填写, 录入, input
点击, 单击, click
刷新, 重新加载, 重载, refresh
清空, 重置, 清除, reset
取消, 撤回, cancel
省略, 不写, 不传, 可选
必填, 必须, 必传, 强制, required
指定, 设置, 传入
传递, 传参, 透传, 传入
执行, 运行, 调用, 触发
抛出, 抛异常, 抛错, throw
捕获, 拦截, catch
继承, 子类, 父类, extends
封装, 包装, 抽取, 提取
统一, 一致, 规范
相同, 一样, 同名, 重名, 冲突
不一致, 不同, 不匹配, 对不上, 错位
先后, 顺序, 次序, 时机
提前, 优先, 先于
之前, 以前, 原来, 原先
没用, 无用, 多余, 未使用, 不必要
完成, 做完, 实现
嵌套, 多层, 递归, 多级
名字, 名称, 命名, name
别名, alias
类型, 种类, 格式, type
状态, status
条件, 筛选, 过滤, where
模糊, like
匹配, 正则, regex
比较, 大于, 小于, 等于, 运算符
长度, length
总数, 总量, 合计, total, count
联表, 连表, 关联, 多表, join
子查询, 嵌套查询
列名, 字段, column
主键, id
索引, index
数据源, datasource
连接池, pool
占位符, 预编译, placeholder
注入, injection
脚本, script
命令, 指令, command
变量, variable
常量, 写死, 硬编码
枚举, enum
字典, dict
环境, env
容器, 镜像, docker
进程, process
微服务, cloud
前端, 浏览器, ui
移动端, 手机, app, mobile
邮件, 邮箱, email, mail
短信, sms
手机号, 电话, phone
部门, 组织, 机构
管理员, admin
订单, order
支付, 付款, pay
流程, 工作流, workflow
报表, 图表, chart
下拉, 下拉框, 选择器, select
树形, 树结构, tree
附件, 文件
预览, preview
打不开, 白屏, 无法访问, 无法打开
遮挡, 重叠, 挡住
宽度, width
高度, height
滚动, scroll
主题, 皮肤, theme
暗黑, 深色, 夜间, dark
精度, 小数, 四舍五入
时区, timezone
压缩, gzip, zip
解密, decrypt
脱敏, 打码, 掩码
心跳, 保活, keepalive
监控, 监测, monitor
备份, backup
迁移, 移动, 移到, 挪到, move
安装, install
调试, debug
错误信息, 报错信息, 错误提示, 报错提示, 异常信息
`;
