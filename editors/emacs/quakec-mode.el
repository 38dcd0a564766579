;;; quakec-mode.el --- QuakeC, with Temblor's language server and debugger  -*- lexical-binding: t -*-

;; Package-Requires: ((emacs "29.1"))
;; SPDX-License-Identifier: GPL-2.0-or-later

;;; Commentary:

;; Load this file.  Then M-x eglot in a QuakeC buffer starts "qcmod lsp", and
;; M-x dape, if it is installed, offers temblor-sim and temblor-game.

;;; Code:

(defvar eglot-server-programs)
(defvar dape-configs)

;;;###autoload
(define-derived-mode quakec-mode c-mode "QuakeC"
  "Major mode for QuakeC."
  (setq-local comment-start "// " comment-end "")
  ;; Single quotes hold a vector, which C would mark as a faulty character.
  (font-lock-add-keywords nil '(("\\_<\\(entity\\|string\\|vector\\)\\_>" . font-lock-type-face)
                                ("\\_<\\(local\\|var\\|nosave\\)\\_>" . font-lock-keyword-face)
                                ("'[-0-9. \t]+'\\|\\$\\w+" 0 font-lock-constant-face t))
                          'append))

;;;###autoload
(add-to-list 'auto-mode-alist '("\\(\\.q[ch]\\|progs\\.src\\)\\'" . quakec-mode))

(with-eval-after-load 'eglot
  (add-to-list 'eglot-server-programs '(quakec-mode "qcmod" "lsp")))

(with-eval-after-load 'dape
  (add-to-list 'dape-configs
               '(temblor-sim modes (quakec-mode go-mode go-ts-mode) command "qcmod" command-args ("dap" "-stdio")
                             command-cwd dape-command-cwd :type "temblor" :request "launch" :program "."))
  (add-to-list 'dape-configs
               '(temblor-game modes (quakec-mode go-mode go-ts-mode) host "127.0.0.1" port 2345
                              :type "temblor" :request "attach")))

(provide 'quakec-mode)
;;; quakec-mode.el ends here
